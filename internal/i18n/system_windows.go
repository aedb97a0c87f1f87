package i18n

import "golang.org/x/sys/windows"

func systemLanguages() []string {
	languages, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // none means English
	return languages
}
