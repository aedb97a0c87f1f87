package knowledge

import (
	"fmt"
	"io/fs"
)

func stampOf(info fs.FileInfo) string { return fmt.Sprint(info.Size(), info.ModTime().UnixNano()) }
