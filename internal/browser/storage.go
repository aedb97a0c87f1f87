package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/storage"
)

// A Storage is the local or the session storage of a page's site.
type Storage struct {
	page *Page
	id   *domstorage.StorageID
}

// Storage returns the site's local storage, or else the tab's session storage.
func (p *Page) Storage(local bool) Storage {
	return Storage{p, &domstorage.StorageID{StorageKey: domstorage.SerializedStorageKey(p.site + "/"), IsLocalStorage: local}}
}

// Items returns the values by key, without the passwords that the tab knows.
func (s Storage) Items(ctx context.Context) (map[string]string, error) {
	found, err := cdp.Call(ctx, s.page, domstorage.GetDOMStorageItems, domstorage.GetDOMStorageItemsParams{StorageID: s.id})
	items := map[string]string{}
	for _, entry := range found.Entries {
		if len(entry) == 2 {
			items[entry[0]] = s.page.tab.content.passwords.Hide(entry[1])
		}
	}
	return items, err
}

// Set stores a value.
func (s Storage) Set(ctx context.Context, key, value string) error {
	_, err := cdp.Call(ctx, s.page, domstorage.SetDOMStorageItem, domstorage.SetDOMStorageItemParams{StorageID: s.id, Key: key, Value: value})
	return err
}

// Remove deletes a key, if it is there.
func (s Storage) Remove(ctx context.Context, key string) error {
	_, err := cdp.Call(ctx, s.page, domstorage.RemoveDOMStorageItem, domstorage.RemoveDOMStorageItemParams{StorageID: s.id, Key: key})
	return err
}

// ClearStorage deletes all that the page's site has stored, except its cookies.
func (p *Page) ClearStorage(ctx context.Context) error {
	for _, local := range []bool{true, false} {
		if _, err := cdp.Call(ctx, p, domstorage.Clear, domstorage.ClearParams{StorageID: p.Storage(local).id}); err != nil {
			return err
		}
	}
	const rest = "indexeddb,cache_storage,service_workers,file_systems"
	_, err := cdp.Call(ctx, p, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: p.site, StorageTypes: rest})
	return err
}
