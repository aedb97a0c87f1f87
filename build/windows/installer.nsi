; Installs Steward for one user, without administrator rights. "make windows" defines VERSION.
; Steward.exe itself offers to install the WebView2 runtime where that is missing.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off

!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Steward"

Name "Steward"
BrandingText "Steward ${VERSION}"
OutFile "..\bin\Steward-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Steward"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!define MUI_ICON "icon.ico"
!define MUI_UNICON "icon.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Steward.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

Section
  SetOutPath "$INSTDIR\cli"
  File "..\bin\cli\steward.exe"
  SetOutPath "$INSTDIR"
  File "..\bin\Steward.exe"
  File "/oname=Steward-license.txt" "..\..\LICENSE"
  WriteUninstaller "$INSTDIR\Steward-uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Steward.lnk" "$INSTDIR\Steward.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Steward"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\Steward.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Steward authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\Steward-uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\Steward-uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

; Files go by name, and folders only when empty: the user may keep other things there.
; The data folder stays, because its vault may hold the only copy of a deleted file.
Section "Uninstall"
  ClearErrors
  Delete "$INSTDIR\Steward.exe"
  Delete "$INSTDIR\cli\steward.exe"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "Steward is still running. Close it and uninstall again." /SD IDOK
    Abort
  ${EndIf}
  Delete "$INSTDIR\Steward-license.txt"
  Delete "$INSTDIR\Steward-uninstall.exe"
  Delete "$SMPROGRAMS\Steward.lnk"
  RMDir "$INSTDIR\cli"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "Software\Classes\AppUserModelId\Steward"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
