package protocol

// A SearchChoice says what finds passages by their meaning.
type SearchChoice string

// The choices. The first two are pairs of models that Steward names.
const (
	SearchEnglish      SearchChoice = "english"
	SearchMultilingual SearchChoice = "multilingual"
	SearchCustom       SearchChoice = "custom"
	SearchEndpoint     SearchChoice = "endpoint"
	SearchNone         SearchChoice = "none"
)

// SearchModels are the encoder that gives vectors and the reranker that orders the best hits.
type SearchModels struct {
	Choice SearchChoice `json:"choice"`
	// Encoder is a name on Hugging Face, a folder, or the name of a model at BaseURL.
	Encoder string `json:"encoder,omitempty"`
	// Reranker is a name on Hugging Face or a folder. It always runs on this computer.
	Reranker string `json:"reranker,omitempty"`
	// BaseURL is that of an /embeddings endpoint.
	BaseURL string `json:"base_url,omitempty"`
	// Key is the endpoint's, on its way to the host.
	Key string `json:"key,omitempty"`
}

// SearchSetup is the state of the search models.
type SearchSetup struct {
	// Models are those in force.
	Models          SearchModels `json:"models"`
	FromEnvironment bool         `json:"from_environment,omitempty"`
	// Ready is true when nothing of them is left to download.
	Ready bool `json:"ready"`
	// Downloading is there while this process downloads.
	Downloading *Progress `json:"downloading,omitempty"`
	// Problem says why they are not in use, or why their last download failed.
	Problem string        `json:"problem,omitempty"`
	Offers  []SearchOffer `json:"offers"`
	// Folder holds the Downloads.
	Folder    string           `json:"folder"`
	Downloads []SearchDownload `json:"downloads"`
}

// A SearchOffer is one of the pairs that Steward names.
type SearchOffer struct {
	Models SearchModels `json:"models"`
	// Bytes is the size of both models.
	Bytes int64 `json:"bytes"`
}

// A SearchDownload is a model, or the library that runs them, or what has arrived of either.
type SearchDownload struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	Whole bool   `json:"whole"`
	InUse bool   `json:"in_use"`
}
