package capability

import "context"

// An Onlooker is [Handles] that show a picture to the task's model or, if that does not see, to the vision model.
type Onlooker interface {
	Look(ctx context.Context, picture []byte, question string) (Sight, error)
}

// A Sight is what a model said of a picture.
type Sight struct {
	Answer string
	// By names the model, and its server.
	By string
}
