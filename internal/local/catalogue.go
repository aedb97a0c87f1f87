// Package local runs a model on this computer, with no account: it downloads a GGUF file
// from Hugging Face or takes one from a folder, and serves it with llama.cpp's llama-server.
// It also downloads the models that search uses, and the library that runs those.
//
// Its errors are sentences for the user, and never hold the server's key.
package local

import (
	"slices"

	"steward/protocol"
)

const gibibyte = 1 << 30

// catalogue is in order of size. Each model was trained to call tools, has the Apache 2.0 licence,
// and needs no account. The last uses 3 of its 30 billion weights at a time, and so is quick on a CPU.
var catalogue = []protocol.LocalModel{
	{Title: "Qwen3.5-2B", Name: "unsloth/Qwen3.5-2B-GGUF/Qwen3.5-2B-Q4_K_M.gguf", Bytes: 1_280_835_840, Gigabytes: 4},
	{Title: "Qwen3.5-4B", Name: "unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf", Bytes: 2_740_937_888, Gigabytes: 8},
	{Title: "Qwen3.5-9B", Name: "unsloth/Qwen3.5-9B-GGUF/Qwen3.5-9B-Q4_K_M.gguf", Bytes: 5_680_522_464, Gigabytes: 16},
	{
		Title: "Qwen3-30B-A3B", Name: "unsloth/Qwen3-30B-A3B-Instruct-2507-GGUF/Qwen3-30B-A3B-Instruct-2507-Q4_K_M.gguf",
		Bytes: 18_556_686_752, Gigabytes: 32,
	},
}

// catalogueFor marks the largest model that fits in memory, or else the smallest.
func catalogueFor(memory int64) []protocol.LocalModel {
	models, best := slices.Clone(catalogue), 0
	for i, m := range models {
		// A system reports less than is fitted, because firmware and graphics keep some.
		if memory >= int64(m.Gigabytes)*gibibyte*85/100 {
			best = i
		}
	}
	models[best].Suggested = true
	return models
}
