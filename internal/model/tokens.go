package model

import "unicode/utf8"

// messageOverhead is about what a chat template spends on a message, a call or a tool.
const messageOverhead = 4

// imageTokens is about what a picture costs once the server has scaled it, whatever its bytes.
const imageTokens = 1500

// EstimateTokens guesses the size of a request without a tokenizer, which
// would fit one vendor only.
func EstimateTokens(req Request) int {
	total := TextTokens(req.System)
	for _, message := range req.Messages {
		total += messageTokens(message)
	}
	for _, tool := range req.Tools {
		total += messageOverhead + TextTokens(tool.Name) + TextTokens(tool.Description) + TextTokens(string(tool.Schema))
	}
	return total
}

func messageTokens(message Message) int {
	total := messageOverhead + TextTokens(message.Text) + imageTokens*len(message.Images)
	for _, call := range message.Calls {
		total += messageOverhead + TextTokens(call.Name) + TextTokens(call.Arguments)
	}
	return total
}

// TextTokens counts a quarter of a token for an ASCII character, a half for one
// of another alphabet, a whole for a Chinese, Japanese or Korean one, and two for an emoji.
func TextTokens(text string) int {
	quartersByLength := [...]int{1: 1, 2: 2, 3: 4, 4: 8}
	quarters := len(text)
	for at := 0; at < len(text); {
		if text[at] < utf8.RuneSelf {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		quarters, at = quarters+quartersByLength[utf8.RuneLen(r)]-size, at+size
	}
	return (quarters + 3) / 4
}

// estimateUsage fills in the counts that no server gave.
func (r *Reply) estimateUsage(req Request, thinking string) {
	if r.InputTokens <= 0 {
		r.InputTokens, r.Estimated = EstimateTokens(req), true
	}
	if r.OutputTokens <= 0 {
		r.OutputTokens, r.Estimated = messageTokens(r.Message)+TextTokens(thinking), true
	}
}
