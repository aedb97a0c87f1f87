package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"steward/internal/config"
	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/local"
	"steward/internal/phrase"
	"steward/protocol"
)

// trialText is all that a test of the search models gives them.
const trialText = "Steward is testing this model."

// SearchSetup returns the state of the search models.
func (e *Engine) SearchSetup() (protocol.SearchSetup, error) {
	chosen, downloads, err := e.chosenSearchModels()
	if err != nil {
		return protocol.SearchSetup{}, err
	}
	setup := protocol.SearchSetup{
		Models: chosen, Ready: isDownloaded(downloads, chosen), Offers: config.SearchOffers(),
		Folder: string(downloads), Downloads: downloads.List(),
	}
	_, setup.FromEnvironment = config.ActiveSearchModels(config.Settings{})
	for i := range setup.Downloads {
		setup.Downloads[i].InUse = needs(chosen, setup.Downloads[i].Name)
	}
	var failure error
	if setup.Downloading, failure = e.encoders.fetches.state(); setup.Ready {
		failure = nil // another process got them
	}
	if _, unusable := e.openSearchModels(); cmp.Or(unusable, failure) != nil {
		setup.Problem = phrase.Sentence(i18n.Explain(cmp.Or(unusable, failure)))
	}
	return setup, nil
}

func needs(chosen protocol.SearchModels, download string) bool {
	return slices.ContainsFunc(localNames(chosen), func(name string) bool {
		name, _ = local.EncoderName(name)
		return name == download || download == local.RuntimeName
	})
}

// SaveSearchModels stores the choice and, if one is given, the endpoint's key. It downloads nothing itself.
// Collections are embedded again, and meanwhile found by their words.
func (e *Engine) SaveSearchModels(models protocol.SearchModels) error {
	if err := e.admitSearchModels(&models); err != nil {
		return err
	}
	defer e.libraryChanged()
	defer e.library.Wake()
	before, _, _ := e.chosenSearchModels() // a fault in the settings comes again below
	var unused string
	e.encoders.fetches.stop(nil, nil)
	_, err := e.update(func(s *config.Settings) {
		old := s.SearchModels.BaseURL
		if s.SearchModels = models; !s.Knows(old) {
			unused = old
		}
	})
	if after, _, _ := e.chosenSearchModels(); !slices.Equal(localNames(before), localNames(after)) {
		e.encoders.fetches.stop(errOtherModels, nil)
	}
	if err == nil && unused != "" {
		_, err = config.SaveKey(e.home, unused, "")
	}
	return err
}

// admitSearchModels checks models that are about to be stored, spells out their names and stores the key.
func (e *Engine) admitSearchModels(models *protocol.SearchModels) (err error) {
	if models.Choice != protocol.SearchCustom && models.Choice != protocol.SearchEndpoint {
		*models = protocol.SearchModels{Choice: models.Choice}
		return nil
	}
	if models.Reranker != "" {
		if models.Reranker, err = local.EncoderName(models.Reranker); err != nil {
			return err
		}
	}
	if models.Choice == protocol.SearchEndpoint {
		return e.admit(protocol.Connection{Server: protocol.Server{BaseURL: models.BaseURL}, Key: models.Key})
	}
	models.BaseURL = ""
	models.Encoder, err = local.EncoderName(models.Encoder)
	return err
}

// TestEmbeddings sends an endpoint one sentence of Steward's own, and returns the dimensions of its vector.
func (e *Engine) TestEmbeddings(ctx context.Context, models protocol.SearchModels) (int, error) {
	encoder, err := e.endpoint(models)
	if err != nil {
		return 0, err
	}
	vector, err := encoder.Query(ctx, trialText)
	return len(vector), err
}

// GetSearchModels downloads what is missing of the search models, and tries those that run on this computer.
// Unless progress is nil, it is told of the download.
func (e *Engine) GetSearchModels(ctx context.Context, progress func(protocol.Progress)) error {
	e.encoders.fetches.stop(nil, nil)
	models, err := e.fetchSearchModels(ctx, progress)
	if err != nil {
		return err
	}
	e.library.Wake()
	if e.encoderHost() != "" {
		models.Encoder = nil
	}
	return tryModels(ctx, models)
}

// CancelSearchDownload keeps what has arrived. The download goes on at [Engine.GetSearchModels], or the next start.
func (e *Engine) CancelSearchDownload() { e.encoders.fetches.stop(errFetchStopped, errFetchStopped) }

// RemoveSearchDownload deletes a download that the chosen models do not need.
func (e *Engine) RemoveSearchDownload(name string) error {
	chosen, downloads, err := e.chosenSearchModels()
	if err != nil {
		return err
	}
	if needs(chosen, name) {
		return protocol.Errorf(protocol.CodeConflict, "Search uses %s, so choose other models or none first.", name)
	}
	e.searchModels() // which closes the earlier ones: Windows cannot delete a file that is loaded
	defer e.libraryChanged()
	return downloads.Remove(name)
}

func tryModels(ctx context.Context, models embed.Models) (err error) {
	if models.Encoder != nil {
		_, err = models.Encoder.Query(ctx, trialText)
	}
	if err == nil && models.Reranker != nil {
		_, err = models.Reranker.Score(ctx, trialText, []string{trialText})
	}
	return err
}

// trySearch finds no fault with models that are yet to be downloaded.
func (e *Engine) trySearch(ctx context.Context) (string, error) {
	chosen, downloads, _ := e.chosenSearchModels()
	models, err := e.openSearchModels()
	if err == nil {
		err = tryModels(ctx, models)
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s Search by words works all the same", phrase.Sentence(err.Error()))
	case !isDownloaded(downloads, chosen):
		return "By words for now. The models are downloaded with the first collection, or by steward search-model get.", nil
	case models.Encoder == nil:
		return "By words only: no embedding model is chosen.", nil
	}
	detail := "By words and by meaning, with " + chosen.Encoder
	if host := e.encoderHost(); host != "" {
		detail += " at " + host + ", which is sent the text of your documents"
	}
	if models.Reranker != nil {
		detail += ", and reranked by " + chosen.Reranker
	}
	return detail + ".", nil
}
