package protocol

// DefaultAssistant is the id of Steward as it comes: no instructions, the chosen model and every tool.
const DefaultAssistant = "default"

// An Assistant is a named set of instructions, model and tools.
type Assistant struct {
	// ID is empty until it is saved.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Purpose says in a line what it is for, to the user and to the agent that may hand it a subtask.
	Purpose      string `json:"purpose,omitempty"`
	Instructions string `json:"instructions,omitempty"`
	// Model is absent if it uses the model that is in use anyway.
	Model *AssistantModel `json:"model,omitempty"`
	// Tools, if present, are the only ones that it may use beside the essential ones.
	Tools []string `json:"tools,omitzero"`
	// Starter is true of one that comes with Steward, and Edited if the user has changed that. The host sets both.
	Starter bool `json:"starter,omitempty"`
	Edited  bool `json:"edited,omitempty"`
}

// An AssistantModel is a model on one of the servers in the settings.
type AssistantModel struct {
	// Server is its address, or the file that Steward serves.
	Server string `json:"server"`
	Name   string `json:"name"`
	// AllowCloud is true when the user lets a local model hand it subtasks, even if it is in the cloud.
	AllowCloud bool `json:"allow_cloud,omitempty"`
}

// An AssistantRef names an assistant as it was called then. It may since have been deleted.
type AssistantRef struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Ref returns nil for the zero assistant, which stands for [DefaultAssistant].
func (a Assistant) Ref() *AssistantRef {
	if a.ID == "" {
		return nil
	}
	return &AssistantRef{ID: a.ID, Name: a.Name}
}
