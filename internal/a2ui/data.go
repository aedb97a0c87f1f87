package a2ui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

func isSlash(r rune) bool { return r == '/' }

// segments splits a JSON Pointer as the window does, which skips empty segments and refuses JavaScript's own names.
func segments(path string) ([]string, error) {
	keys := strings.FieldsFunc(path, isSlash)
	if len(keys) > MaxDepth {
		return nil, fmt.Errorf("a path may have %d segments", MaxDepth)
	}
	for i, key := range keys {
		if keys[i] = unescapePointer.Replace(key); slices.Contains([]string{"__proto__", "constructor", "prototype"}, key) {
			return nil, fmt.Errorf("a path cannot hold %q; choose another name", key)
		}
	}
	return keys, nil
}

// absolute returns a path in its one spelling. Scope is that of the list item in which it stands, or "".
func absolute(scope, path string) string {
	if path == "." {
		path = ""
	}
	if !strings.HasPrefix(path, "/") {
		path = scope + "/" + path
	}
	return "/" + strings.Join(strings.FieldsFunc(path, isSlash), "/")
}

// within reports whether one absolute path is the other, or lies below it.
func within(outer, path string) bool {
	return outer == "/" || strings.HasPrefix(path+"/", outer+"/")
}

func index(key string) (int, bool) {
	i, err := strconv.Atoi(key)
	return i, err == nil && i >= 0 && strconv.Itoa(i) == key
}

// get returns the value at a path, or nil.
func get(data any, path string) any {
	keys, err := segments(path)
	if err != nil {
		return nil
	}
	for _, key := range keys {
		if i, ok := index(key); ok && i < len(as[[]any](data)) {
			data = as[[]any](data)[i]
		} else {
			data = as[object](data)[key]
		}
	}
	return data
}

// set puts a value at a path, or with nil removes it. It changes data.
func set(data object, path string, value any) (object, error) {
	keys, err := segments(path)
	switch {
	case err != nil:
		return nil, err
	case len(keys)+depthOf(value) > MaxDepth:
		return nil, fmt.Errorf("the data may nest %d deep; flatten it", MaxDepth)
	case len(keys) == 0 && value != nil && !is[object](value):
		return nil, errors.New(`the whole data model must be an object; give a "path" for this value`)
	}
	root, err := put(data, keys, value)
	if err != nil {
		return nil, fmt.Errorf("cannot set %s: %w", show(path), err)
	}
	return as[object](root), nil
}

func put(parent any, keys []string, value any) (changed any, err error) {
	if len(keys) == 0 {
		return value, nil
	}
	key := keys[0]
	i, isIndex := index(key)
	switch {
	case is[[]any](parent) || parent == nil && isIndex:
		list := as[[]any](parent)
		if !isIndex || i > len(list) {
			return nil, fmt.Errorf("%s is no place in a list of %d; set the parent as a whole", show(key), len(list))
		}
		if i == len(list) {
			list = append(list, nil)
		}
		list[i], err = put(list[i], keys[1:], value)
		return list, err
	case is[object](parent) || parent == nil:
		members := as[object](parent)
		if members == nil {
			members = object{}
		}
		if members[key], err = put(members[key], keys[1:], value); members[key] == nil {
			delete(members, key)
		}
		return members, err
	}
	return nil, fmt.Errorf("%s has no members", show(parent))
}

func depthOf(v any) (depth int) {
	for _, item := range as[[]any](v) {
		depth = max(depth, 1+depthOf(item))
	}
	for _, member := range as[object](v) {
		depth = max(depth, 1+depthOf(member))
	}
	return depth
}
