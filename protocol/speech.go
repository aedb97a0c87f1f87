package protocol

// Speech is news of reading aloud. It is in no log.
type Speech struct {
	// Speaking is true from when there is something to say until it has been heard.
	Speaking bool `json:"speaking"`
	// Task is the one that is being read.
	Task string `json:"task,omitempty"`
	// Notice is to be shown once. With Failed, it says why the reading has ended.
	Notice string `json:"notice,omitempty"`
	Failed bool   `json:"failed,omitempty"`
}
