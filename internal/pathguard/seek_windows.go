package pathguard

// birthOf is 0, since NTFS counts in a file's id how often its number was used.
func birthOf(string) int64 { return 0 }
