; Installs Steward for one user, without administrator rights. "make windows" defines
; VERSION, COMPRESSOR, WEBVIEW2 (the path of Microsoft's bootstrapper) and SIGNER (the path of sign.sh).

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
  ; The two programs are much alike, and with this the second can refer to the first.
  SetCompressorDictSize 96
!endif
AllowSkipFiles off

!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Steward"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define APPROVED_KEY "Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
; The class that hears the buttons of notifications, as in internal/desktop.
!define ACTIVATOR_KEY "Software\Classes\CLSID\{6F0B7C52-3D1E-4A8B-9C47-5E2A81D4B693}"
!define WEBVIEW2_KEY "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"

Name "Steward"
BrandingText "Steward ${VERSION}"
OutFile "..\bin\Steward-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Steward"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Steward"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "Steward Setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "Copyright (c) 2026 The Steward authors"

!finalize '"${SIGNER}" "%1"' = 0
!uninstfinalize '"${SIGNER}" "%1"' = 0

!define MUI_ICON "icon.ico"
!define MUI_UNICON "icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "finish.bmp"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Steward.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include /CHARSET=UTF8 messages.nsh

Var StillRunning

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

; Puts PROGRAM.incoming in the place of PROGRAM. Windows lets a running program be renamed, though
; not deleted, so no task is interrupted. The next upgrade or the uninstaller deletes the old file.
!macro Replace PROGRAM
  Delete "${PROGRAM}.replaced-*"
  StrCpy $0 1
  ${DoWhile} ${FileExists} "${PROGRAM}.replaced-$0"
    IntOp $0 $0 + 1
  ${Loop}
  Rename "${PROGRAM}" "${PROGRAM}.replaced-$0"
  ClearErrors
  Rename "${PROGRAM}.incoming" "${PROGRAM}"
  ${If} ${Errors}
    Rename "${PROGRAM}.replaced-$0" "${PROGRAM}"
    StrCpy $0 "${PROGRAM}"
    MessageBox MB_ICONSTOP "$(FileInUse)" /SD IDOK
    Abort
  ${EndIf}
  Delete "${PROGRAM}.replaced-$0"
  ${If} ${FileExists} "${PROGRAM}.replaced-*"
    StrCpy $StillRunning 1
  ${EndIf}
!macroend

Function .onInstFailed
  Delete "$INSTDIR\Steward.exe.incoming"
  Delete "$INSTDIR\cli\steward.exe.incoming"
FunctionEnd

Section "Steward"
  ; Both are unpacked first, so that a full disk leaves the old version working.
  SetOutPath "$INSTDIR\cli"
  File "/oname=steward.exe.incoming" "..\bin\cli\steward.exe"
  SetOutPath "$INSTDIR"
  File "/oname=Steward.exe.incoming" "..\bin\Steward.exe"
  !insertmacro Replace "$INSTDIR\Steward.exe"
  !insertmacro Replace "$INSTDIR\cli\steward.exe"

  File "/oname=Steward-license.txt" "..\..\LICENSE"
  File "..\bin\Steward-notices.txt"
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
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0

  ${If} $StillRunning == 1
    MessageBox MB_ICONINFORMATION "$(OldVersionRuns)" /SD IDOK
  ${EndIf}
SectionEnd

; The bootstrapper downloads the runtime, for this user alone. If it fails, the
; commands work all the same, and Steward.exe offers to try again when it starts.
Section "WebView2"
  ReadRegStr $0 HKLM "Software\WOW6432Node\${WEBVIEW2_KEY}" "pv"
  ReadRegStr $1 HKCU "Software\${WEBVIEW2_KEY}" "pv"
  ${If} $0 S> "0.0.0.0"
  ${OrIf} $1 S> "0.0.0.0"
    Return
  ${EndIf}
  DetailPrint "$(GettingWebView2)"
  InitPluginsDir
  File "/oname=$PLUGINSDIR\WebView2Setup.exe" "${WEBVIEW2}"
  StrCpy $0 "not started"
  ExecWait '"$PLUGINSDIR\WebView2Setup.exe" /silent /install' $0
  ${If} $0 != 0
    MessageBox MB_ICONEXCLAMATION "$(NoWebView2)" /SD IDOK
  ${EndIf}
SectionEnd

; A program that runs cannot be opened for writing.
!macro RefuseIfRunning FOLDER PATTERN
  FindFirst $0 $1 "${FOLDER}\${PATTERN}"
  ${DoWhile} $1 != ""
    ClearErrors
    FileOpen $2 "${FOLDER}\$1" a
    ${If} ${Errors}
      MessageBox MB_ICONSTOP "$(CloseFirst)" /SD IDOK
      Abort
    ${EndIf}
    FileClose $2
    FindNext $0 $1
  ${Loop}
  FindClose $0
!macroend

; Leaves in $0 the start of a registered command, and in $1 what that is if it starts this copy.
!macro ReadProgram KEY NAME
  StrCpy $1 '"$INSTDIR\Steward.exe"'
  StrLen $2 $1
  ReadRegStr $0 HKCU "${KEY}" "${NAME}"
  StrCpy $0 $0 $2
!macroend

; Files go by name, and folders only when empty: the user may keep other things there.
; The data folder stays, because its vault may hold the only copy of a deleted file.
Section "Uninstall"
  ; A Steward in the tray has no window to close, so it is asked to quit. Its files are free a moment after its lock.
  ${If} ${FileExists} "$INSTDIR\Steward.exe"
    ClearErrors
    FileOpen $2 "$INSTDIR\Steward.exe" a
    FileClose $2
    ${If} ${Errors}
    ${OrIf} ${FileExists} "$INSTDIR\Steward.exe.replaced-*"
      ExecWait '"$INSTDIR\Steward.exe" --quit'
      Sleep 1000
    ${EndIf}
  ${EndIf}
  !insertmacro RefuseIfRunning "$INSTDIR" "Steward.exe"
  !insertmacro RefuseIfRunning "$INSTDIR" "Steward.exe.replaced-*"
  !insertmacro RefuseIfRunning "$INSTDIR\cli" "steward.exe"
  !insertmacro RefuseIfRunning "$INSTDIR\cli" "steward.exe.replaced-*"
  ; A crash may have left the marks of confined commands on the user's files.
  ${If} ${FileExists} "$LOCALAPPDATA\Steward\grants\*.json"
    ExecWait '"$INSTDIR\Steward.exe" --confinement-tidy'
  ${EndIf}
  Delete "$INSTDIR\Steward.exe"
  Delete "$INSTDIR\Steward.exe.replaced-*"
  Delete "$INSTDIR\cli\steward.exe"
  Delete "$INSTDIR\cli\steward.exe.replaced-*"
  Delete "$INSTDIR\Steward-license.txt"
  Delete "$INSTDIR\Steward-notices.txt"
  Delete "$INSTDIR\Steward-uninstall.exe"
  RMDir "$INSTDIR\cli"
  RMDir "$INSTDIR"

  ; These may name another copy, such as a portable one.
  !insertmacro ReadProgram "${RUN_KEY}" "Steward"
  ${If} $0 == $1
    DeleteRegValue HKCU "${RUN_KEY}" "Steward"
    DeleteRegValue HKCU "${APPROVED_KEY}" "Steward"
  ${EndIf}
  !insertmacro ReadProgram "${ACTIVATOR_KEY}\LocalServer32" ""
  ${If} $0 == $1
    DeleteRegKey HKCU "${ACTIVATOR_KEY}"
  ${EndIf}

  ; A later install into another folder has taken these over.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" "InstallLocation"
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\Steward.lnk"
    DeleteRegKey HKCU "Software\Classes\AppUserModelId\Steward"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${EndIf}
SectionEnd
