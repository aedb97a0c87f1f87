import type * as wire from "./protocol.gen";

/** The methods that app.go binds. Each rejects with a protocol Error in JSON. */
export interface Host {
  Setup(): Promise<wire.Setup>;
  SavePreferences(preferences: wire.Preferences): Promise<wire.Setup>;
  SaveConnection(connection: wire.Connection): Promise<wire.Setup>;
  SaveFallbacks(fallbacks: wire.Fallback[]): Promise<wire.Setup>;
  ForgetModel(server: wire.Server): Promise<wire.Setup>;
  TestConnection(connection: wire.Connection): Promise<void>;
  ListModels(connection: wire.Connection): Promise<string[]>;
  FindLocalServers(): Promise<wire.LocalServer[]>;
  LocalModels(): Promise<wire.LocalModels>;
  /** Downloads if need be, and stores nothing. Gives null when it was cancelled. */
  GetModel(name: string): Promise<wire.Server | null>;
  CancelDownload(): Promise<void>;
  RemoveModel(name: string): Promise<wire.Setup>;
  /** Gives "" when the picker was cancelled. */
  PickModel(): Promise<string>;
  SearchSetup(): Promise<wire.SearchSetup>;
  SaveSearchModels(models: wire.SearchModels): Promise<void>;
  /** Gives the dimensions of the endpoint's vectors. */
  TestEmbeddings(models: wire.SearchModels): Promise<number>;
  GetSearchModels(): Promise<void>;
  CancelSearchDownload(): Promise<void>;
  RemoveSearchDownload(name: string): Promise<void>;
  GrantFolder(path: string): Promise<wire.Setup>;
  RevokeFolder(path: string): Promise<wire.Setup>;
  /** Says whether a folder never leaves this PC. */
  MarkLocalOnly(path: string, marked: boolean): Promise<wire.Setup>;
  ChooseWorkspace(path: string): Promise<wire.Setup>;
  /** Gives "" when the picker was cancelled. It grants nothing. */
  PickFolder(): Promise<string>;

  Tools(): Promise<wire.ToolCategory[]>;
  SwitchTools(names: string[], on: boolean): Promise<void>;
  CommandRules(): Promise<wire.CommandRules>;
  SaveCommandRule(rule: wire.CommandRule, old: wire.CommandRule | null): Promise<void>;
  RemoveCommandRule(rule: wire.CommandRule): Promise<void>;
  JudgeCommand(text: string, folder: string): Promise<wire.CommandVerdict>;
  ShellConfinement(): Promise<wire.Confinement>;
  MCPServers(): Promise<wire.MCPServer[]>;
  /** Runs and stores nothing. */
  PreviewMCP(paste: wire.MCPPaste): Promise<wire.MCPPreview>;
  AddMCP(paste: wire.MCPPaste): Promise<wire.MCPServer[]>;
  RemoveMCP(name: string): Promise<void>;
  SwitchMCP(name: string, on: boolean): Promise<void>;
  RestartMCP(name: string): Promise<void>;
  /** Waits for the user in their browser. Signing out cancels it. */
  SignInMCP(name: string): Promise<void>;
  SignOutMCP(name: string): Promise<void>;
  MCPLog(name: string): Promise<wire.MCPLogLine[]>;
  RevokeMCPGrant(server: string, tool: string): Promise<void>;
  /** With an empty id, it is a new one. */
  SaveAssistant(assistant: wire.Assistant): Promise<wire.Assistant>;
  /** Resets one that comes with Steward. */
  DeleteAssistant(id: string): Promise<void>;

  CompleteSlash(stance: wire.Stance, line: string): Promise<wire.SlashRow[]>;
  /** Gives null for a line that is no command. It stops the command before, if that is still running. */
  RunSlash(stance: wire.Stance, line: string): Promise<wire.SlashResult | null>;
  CancelSlash(): Promise<void>;

  /** Newest first. */
  Conversations(): Promise<wire.Conversation[]>;
  Events(conversation: string, afterSeq: number): Promise<wire.Event[]>;
  Conversation(id: string): Promise<wire.Conversation>;
  Thread(query: wire.ThreadQuery): Promise<wire.Thread>;
  Outline(conversation: string): Promise<wire.Outline>;
  Reversals(task: string): Promise<(wire.TaskUndone | wire.TaskRedone)[]>;
  Search(text: string): Promise<wire.Hit[]>;
  FindText(conversation: string, text: string): Promise<wire.Occurrence[]>;
  Amend(conversation: string, amendment: wire.Amendment): Promise<void>;
  DeleteConversation(id: string): Promise<void>;
  /** Shows the latest branch that has the task. */
  ShowVersion(task: string): Promise<void>;
  /** Shows the branch that ends with the task. */
  GoBack(task: string): Promise<void>;
  /** An empty name removes the checkpoint. */
  NameCheckpoint(task: string, name: string): Promise<void>;
  /** The work that going back to the task, or revising it, would leave standing. The latest is first. */
  LaterChanges(task: string, revised: boolean): Promise<wire.Leftover[]>;
  Submit(submission: wire.Submission): Promise<wire.Started>;
  Press(press: wire.Press): Promise<wire.Started>;
  /** Gives it as Markdown. */
  OutlineSurface(surface: wire.Surface): Promise<string>;
  /** For a surface's FilePicker. It grants nothing, and gives none when the picker was cancelled. */
  PickPaths(variant: string, extensions: string[]): Promise<string[]>;
  RunSample(): Promise<wire.Started>;
  Resume(task: string): Promise<wire.Started>;
  Stop(task: string): Promise<void>;
  Undo(task: string): Promise<wire.Reversal>;
  Redo(task: string): Promise<wire.Reversal>;
  /** These two go around the later work that an obstacle named. */
  UndoRest(task: string): Promise<wire.Reversal>;
  RedoRest(task: string): Promise<wire.Reversal>;

  /** The content is in base64. The host holds the image until it is submitted or detached. */
  Attach(name: string, content: string): Promise<wire.Image>;
  AttachFile(path: string): Promise<wire.Image>;
  Detach(id: string): Promise<void>;
  /** Gives none when the picker was cancelled. */
  PickFiles(): Promise<string[]>;
  FindFiles(typed: string): Promise<wire.Reference[]>;
  Refer(path: string): Promise<wire.Reference>;
  /** The content is in base64. */
  ReferToCopy(name: string, content: string): Promise<wire.Reference>;
  Spent(conversation: string): Promise<wire.Usage>;
  SaveDescriber(connection: wire.Connection | null): Promise<wire.Setup>;
  TestDescriber(connection: wire.Connection): Promise<void>;
  SetBlind(model: string, blind: boolean): Promise<wire.Setup>;

  Spending(days: number): Promise<wire.Spending>;
  Rates(): Promise<wire.Rate[]>;
  SavePrice(id: wire.ModelID, price: wire.Price | null): Promise<void>;

  Overview(conversation: string): Promise<wire.Overview>;
  /** Gives "" when the card showed none. */
  Diff(task: string, change: wire.Effect): Promise<string>;
  /** Gives null when the card showed none. */
  CardPreview(task: string, change: wire.Effect): Promise<wire.Preview | null>;
  Produced(task: string, limit: number): Promise<wire.File[]>;
  /** A PDF's page is drawn this many pixels wide. */
  View(spot: wire.Spot, width: number): Promise<wire.Sheet>;
  /** Gives a prototype's HTML as a sandboxed frame may show it. */
  SafePage(source: string): Promise<string>;

  Skills(): Promise<wire.Skills>;
  SkillText(skill: wire.Skill): Promise<string>;
  SwitchSkill(name: string, on: boolean): Promise<void>;
  TrustFolder(folder: string, trusted: boolean): Promise<void>;

  WebSetup(): Promise<wire.WebSetup>;
  SaveWebSearch(search: wire.WebSearch): Promise<wire.WebSetup>;
  /** Makes one search, and stores nothing. */
  TestWebSearch(search: wire.WebSearch): Promise<wire.SearchHit[]>;
  ForgetSearchKey(service: wire.SearchService): Promise<wire.WebSetup>;
  AllowHost(host: string): Promise<wire.WebSetup>;
  DisallowHost(host: string): Promise<wire.WebSetup>;
  BrowserSetup(): Promise<wire.BrowserSetup>;
  SaveBrowser(chosen: wire.BrowserSettings): Promise<wire.BrowserSetup>;
  ShowBrowser(): Promise<void>;
  ClearBrowser(): Promise<void>;

  VoiceSetup(): Promise<wire.VoiceSetup>;
  SaveDictation(settings: wire.DictationSettings): Promise<wire.VoiceSetup>;
  /** Sends a tone, and stores nothing. */
  TestDictation(settings: wire.DictationSettings): Promise<void>;
  /** Refuses if what is said in the conversation could not be transcribed. */
  CheckDictation(conversation: string): Promise<void>;
  /** A refusal with the code "invalid" is the recording's own fault. */
  Transcribe(recording: wire.Recording): Promise<string>;
  CancelTranscription(id: string): Promise<void>;
  SaveSpeech(settings: wire.SpeechSettings): Promise<wire.VoiceSetup>;
  /** Resolves when its sentence has been heard, or stopped. It stores nothing. */
  TestSpeech(settings: wire.SpeechSettings): Promise<void>;
  SetReadAloud(on: boolean): Promise<void>;
  /** Says which conversation is in front of the user. With "", none is. */
  Listen(conversation: string): Promise<void>;
  ReadAloud(task: string): Promise<void>;
  StopSpeaking(): Promise<void>;

  SharedLibrary(): Promise<wire.SharedLibrary>;
  TestSharedLibrary(address: wire.SharedAddress): Promise<wire.SharedTrial>;
  ShareLibrary(address: wire.SharedAddress): Promise<wire.SharedTrial>;
  StopSharing(): Promise<void>;
  Collections(): Promise<wire.Collection[]>;
  /** Makes the collection if there is none of that name. */
  AddToCollection(name: string, sources: wire.CollectionSource[]): Promise<void>;
  RemoveFromCollection(name: string, address: string): Promise<void>;
  DeleteCollection(name: string): Promise<void>;
  PauseCollection(name: string, paused: boolean): Promise<void>;
  /** Also tries the unreadable files again. */
  RescanCollection(name: string): Promise<void>;
  CollectionFiles(name: string): Promise<wire.IndexedFile[]>;
  QuoteExtras(name: string): Promise<wire.ExtrasQuote>;
  SetExtras(name: string, extras: wire.Extras): Promise<void>;
  Inquire(inquiry: wire.Inquiry): Promise<wire.Findings>;

  /** With an empty query, it has every fact. */
  Memory(query: string): Promise<wire.Memory>;
  /** Gives those that still hold. */
  Facts(ids: string[]): Promise<wire.Fact[]>;
  /** With an empty id, it is a new one. Gives the id. */
  WriteFact(id: string, text: string): Promise<string>;
  DeleteFacts(ids: string[]): Promise<void>;
  ClearMemory(): Promise<void>;
  /** Gives it as Markdown. */
  ExportMemory(): Promise<string>;
  SwitchMemory(on: boolean): Promise<void>;

  /** The root and all that it holds, each folder before its contents. */
  Wiki(): Promise<wire.WikiEntry[]>;
  WikiPage(address: string): Promise<wire.WikiPage>;
  SearchWiki(query: string): Promise<wire.Excerpt[]>;
  SaveWikiPage(edit: wire.WikiEdit): Promise<wire.WikiChange>;
  DeleteFromWiki(address: string): Promise<wire.WikiChange>;
  OpenWikiFolder(): Promise<void>;

  Routines(): Promise<wire.Routine[]>;
  ProposeRoutine(task: string): Promise<wire.Routine>;
  /** Puts a draft's trigger and grant in words, and stores nothing. */
  PreviewRoutine(draft: wire.Routine): Promise<wire.Routine>;
  /** With an empty id, it is a new one. A grant can only be narrowed. */
  SaveRoutine(routine: wire.Routine): Promise<wire.Routine>;
  PauseRoutine(id: string, paused: boolean): Promise<void>;
  RevokeRoutine(id: string): Promise<void>;
  DeleteRoutine(id: string): Promise<void>;
  RunRoutine(id: string): Promise<wire.Started>;
  /** Newest first. */
  RoutineRuns(id: string, limit: number): Promise<wire.RoutineRun[]>;

  History(offset: number, limit: number): Promise<wire.History>;
  Sent(query: wire.SentQuery): Promise<wire.Sent>;
  Changes(task: string): Promise<wire.Effect[]>;
  Vault(query: wire.VaultQuery): Promise<wire.Vault>;
  /** All or none. It gives what it did, the folders that it had to make included. */
  RestoreFromVault(ids: string[]): Promise<wire.Effect[]>;
  PurgeFromVault(ids: string[]): Promise<void>;
  /** Drops for good what no longer fits. */
  SetVaultCaps(caps: wire.VaultCaps): Promise<void>;

  Desk(): Promise<wire.Desk>;
  Decide(answer: wire.Answer): Promise<void>;
  /** Starts or restarts the card's expiry clock. */
  TouchCard(id: string): Promise<wire.Deadline>;
  /** While the window is hidden, the host pauses the clocks and notifies. */
  SetVisible(visible: boolean): Promise<void>;
  /** Says that the user has turned to a window that was put away. */
  Focused(): Promise<void>;
  Background(): Promise<wire.Background>;
  SetCloseToTray(on: boolean): Promise<void>;
  SetStartAtLogin(on: boolean): Promise<void>;
  /** Takes such as "Ctrl+Alt+Space", "off", or "" for the default. */
  SetHotkey(keys: string): Promise<void>;
  DismissAlarm(id: string): Promise<void>;
  SnoozeAlarm(id: string, minutes: number): Promise<void>;
  Reminders(): Promise<wire.Reminders>;
  SaveReminder(draft: wire.ReminderDraft): Promise<wire.StoredReminder>;
  CancelReminder(id: string): Promise<void>;
  RestoreReminder(id: string): Promise<void>;
  DismissNotice(id: string): Promise<void>;

  Data(): Promise<wire.Data>;
  /** These two give "" when the picker was cancelled. */
  PickNewBackup(): Promise<string>;
  PickBackup(): Promise<string>;
  /** Gives null when it was cancelled. */
  BackUp(path: string): Promise<wire.Backup | null>;
  /** Gives false when it was cancelled. Otherwise, all that the window holds is stale. */
  Restore(path: string): Promise<boolean>;
  /** Where the data would go if this folder were chosen. With "", that is the default one. */
  DataDestination(chosen: string): Promise<string>;
  /** Gives false when it was cancelled. */
  MoveData(chosen: string): Promise<boolean>;
  CancelTransfer(): Promise<void>;

  /** Asks where to save the text, suggesting a name. Gives the path, or "" when the picker was cancelled. */
  SaveAs(name: string, text: string): Promise<string>;
  /** Like SaveAs. The content is in base64. */
  SavePicture(name: string, content: string): Promise<string>;
  OpenPath(path: string): Promise<void>;
  ShowInFolder(path: string): Promise<void>;
  OpenLink(url: string): Promise<void>;
}

declare global {
  interface Window {
    go: { main: { App: Host } };
  }
}

/** Returns the Go host. Pass whatever its methods reject with to {@link asError}. */
export const host = (): Host => window.go.main.App;
