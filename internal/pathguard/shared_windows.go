package pathguard

// onNetwork covers a mapped drive too, whose real path is that of its share.
func onNetwork(real string) bool { return isShare(real) }
