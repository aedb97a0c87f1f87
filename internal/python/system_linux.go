package python

import "steward/internal/pathguard"

const (
	installCommand = "sudo apt install python3"
	inEnvironment  = "bin/python"
)

var programNames = []string{"python3", "python"}

// installed returns the Pythons that are not on PATH.
func installed() []string { return nil }

var birthOf = pathguard.BirthOf
