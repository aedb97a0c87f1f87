; The installer speaks the language of Windows, or else the first one here.
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"

!macro Message NAME ENGLISH CHINESE
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
  LangString ${NAME} ${LANG_SIMPCHINESE} "${CHINESE}"
!macroend

!insertmacro Message OldWindows \
  "Steward needs Windows 10 or later." \
  "Steward 需要 Windows 10 或更高版本。"
!insertmacro Message FileInUse \
  "Another program has $0 open. Close it and install again." \
  "$0 已被其他程序打开。请关闭该程序后重新安装。"
!insertmacro Message OldVersionRuns \
  "The old version is still running. Choose Quit from its icon in the tray, and open Steward again to use this one." \
  "旧版本仍在运行。请在托盘图标的菜单中选择“退出”，再重新打开 Steward，即可使用新版本。"
!insertmacro Message GettingWebView2 \
  "Downloading Microsoft's WebView2 runtime" \
  "正在下载 Microsoft WebView2 运行时"
!insertmacro Message NoWebView2 \
  "Steward's window needs Microsoft's WebView2 runtime, which could not be installed. Connect to the internet, and Steward will offer it again when it starts." \
  "Steward 的窗口需要 Microsoft WebView2 运行时，但未能安装。请连接网络，Steward 启动时会再次提示安装。"
!insertmacro Message CloseFirst \
  "Steward is still running, in a terminal or in the tray. Quit it and uninstall again." \
  "Steward 仍在终端或托盘中运行。请退出后重新卸载。"
