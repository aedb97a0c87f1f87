package retail

import (
	"errors"
	"fmt"
	"strings"
)

type (
	userArgs struct {
		User string `json:"user_id"`
	}
	orderArgs struct {
		Order string `json:"order_id" jsonschema_description:"With its leading #, as in #W1234567"`
	}
	productArgs struct {
		Product string `json:"product_id" jsonschema_description:"Not an item id"`
	}
	itemArgs struct {
		Item string `json:"item_id" jsonschema_description:"Not a product id"`
	}
	emailArgs struct {
		Email string `json:"email"`
	}
	nameArgs struct {
		First string `json:"first_name"`
		Last  string `json:"last_name"`
		Zip   string `json:"zip"`
	}
	transferArgs struct {
		Summary string `json:"summary" jsonschema_description:"What the customer needs"`
	}
)

func find[R any](kind string, records map[string]*R, id string) (*R, error) {
	if records[id] == nil {
		return nil, fmt.Errorf("there is no %s %q", kind, id)
	}
	return records[id], nil
}

func (d Database) user(args userArgs) (*user, error) { return find("user", d.Users, args.User) }

func (d Database) order(args orderArgs) (*order, error) { return find("order", d.Orders, args.Order) }

func (d Database) product(args productArgs) (*product, error) {
	return find("product", d.Products, args.Product)
}

func (d Database) item(args itemArgs) (variant, error) {
	for _, id := range keys(d.Products) {
		if v, ok := d.Products[id].Variants[args.Item]; ok {
			return v, nil
		}
	}
	return variant{}, fmt.Errorf("there is no item %q", args.Item)
}

func (d Database) productTypes(struct{}) (map[string]string, error) {
	ids := map[string]string{}
	for _, id := range keys(d.Products) {
		ids[d.Products[id].Name] = id
	}
	return ids, nil
}

func (d Database) userByEmail(args emailArgs) (string, error) {
	return d.firstUser(func(u *user) bool { return strings.EqualFold(u.Email, args.Email) })
}

func (d Database) userByName(args nameArgs) (string, error) {
	return d.firstUser(func(u *user) bool {
		return strings.EqualFold(u.Name.First, args.First) && strings.EqualFold(u.Name.Last, args.Last) && u.Address.Zip == args.Zip
	})
}

func (d Database) firstUser(matches func(*user) bool) (string, error) {
	for _, id := range keys(d.Users) {
		if matches(d.Users[id]) {
			return id, nil
		}
	}
	return "", errors.New("no user matches")
}

func (Database) transfer(transferArgs) (string, error) { return "The transfer is made.", nil }
