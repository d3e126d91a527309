// Written by scripts/page_types.py from bygones/service/protocol. Do not edit.

export interface Setup {
  game: string;
  players: number;
  rules: Record<string, string | number>;
  /** The text of a custom board. */
  board: string | null;
  /** Where the game starts, if not at its opening. Null too while it would show hidden tiles. */
  position: string | null;
}

export interface CheckedSetup {
  game: string;
  players: number;
  rules: Record<string, string | number>;
  board: string | null;
  position: string | null;
  /** Empty for a game with only one board. */
  board_name: string;
  /** A few words for each option that is not the usual one. */
  house_rules: string[];
  /** What is known to be lopsided about the set-up. */
  warnings: string[];
}

export interface Seat {
  /** The game's word for the seat, such as "Red". */
  title: string;
  colour: string;
  side: number;
  /** Who plays it now. */
  kind: "person" | "open" | "bot";
  /** As it was typed, or "". */
  name: string;
  /** What sentences call it: the name, "Casual bot" or the title. No two seats share one. */
  label: string;
  level: string | null;
  resigned: boolean;
  /** That is how it resigned. */
  timed_out: boolean;
  standing: "in" | "out" | "resigned";
  /** A bot is playing for a person, who is away or has yet to come. */
  minded: boolean;
  /** The invitation can take it, even from a bot that minds it. */
  open: boolean;
}

export interface Proposal {
  number: number;
  kind: "takeback" | "draw" | "resign" | "rematch" | "continue";
  by: number;
  waiting: number[];
  /** Who asks for what. For a take back it says what will go. */
  text: string;
}

export interface Result {
  winners: number[];
  text: string;
  rule: number | null;
}

/** Over a table and its rematches, this game included once it is over. */
export interface Score {
  games: number;
  draws: number;
  /** By the seats of this table. */
  wins: number[];
  /** Such as "Ann 2, Bob 1". */
  text: string;
}

/** The time control, and the clocks as this message left the service, in milliseconds. */
export interface Clock {
  minutes: number;
  increment: number;
  days: number;
  left: number[];
  /** The seat whose time is going down, once `delay` has passed. */
  running: number | null;
  delay: number;
}

/** A game against a bot of the ladder. */
export interface Challenge {
  rung: number;
  strength: number;
  rated: boolean;
}

export interface Table {
  game: string;
  players: number;
  rules: Record<string, string | number>;
  board: string | null;
  position: string | null;
  board_name: string;
  house_rules: string[];
  warnings: string[];
  id: string;
  title: string;
  own_dice: boolean;
  hints: boolean;
  secrets: boolean;
  commitment: string;
  created: number;
  updated: number;
  seats: Seat[];
  /** The waiting room: a seat is empty, and no person has moved. */
  waiting: boolean;
  proposal: Proposal | null;
  result: Result | null;
  rematch: string | null;
  /** Null at a table that is not a rematch. */
  score: Score | null;
  clock: Clock | null;
  ladder: Challenge | null;
}

/** One way to make a legal token on the board. A token may have several. */
export interface Gesture {
  token: string;
  /** The move in a few of the players' words, for a button, a review or a screen reader. */
  label: string;
  /** The ids of the spots or pieces to pick, in order; none for a plain button. Picking a piece and then a spot shows the piece there while the gesture goes on. */
  picks: string[];
  /** If set, this is shown, and the player confirms before the token is played. */
  confirm: string;
  /** Spots to point out meanwhile, and when the token is shown as a hint. */
  covers: string[];
  /** For each pick, a short text to show on it while it is the next, such as its count. */
  badges: string[];
  /** For each pick, what to say while it is awaited; "" for the usual prompt. */
  prompts: string[];
  /** Whether the picks are the ends of `covers`, to be swept in one stroke. No piece travels. */
  row: boolean;
  /** What it earns, for a list of the moves with the best first. */
  score: number | null;
}

/** A spin or a tile that was lately typed in, at a table with its own dice. */
export interface DiceEntry {
  number: number;
  label: string;
  choices: Gesture[];
}

export interface You {
  seats: number[];
  host: boolean;
  viewer: number | null;
  handover: number | null;
  /** For players, while a seat is open. */
  invitation: string | null;
  can: ("takeback" | "draw" | "resign" | "rematch" | "answer" | "withdraw" | "hint" | "review" | "analyse" | "chat" | "nudge")[];
  /** Your seats that a bot minds, or that you have reopened. */
  reclaim: number[];
  /** What became of those seats, and who did it. */
  notice: string | null;
  /** The seats that you may hand to a bot: your own, and others while they are not connected. */
  hand_over: number[];
  /** Your own seats, which you may let the invitation take. */
  reopen: number[];
  /** The seats that you may propose to `continue` without, while they are not connected. */
  continue_without: number[];
  /** Where you have gone on with this game. Your secret holds there. */
  next_table: string | null;
  /** What `correct` can change. */
  entries: DiceEntry[];
}

/** A `bygones.core.events.Event`. */
export interface GameEvent {
  kind: string;
  text: string;
  rule: number;
  seat: number | null;
  piece: string;
  path: string[];
}

/** Anything that moves, turns or comes and goes. One that keeps its `id` is animated. */
export interface Piece {
  id: string;
  panel: string;
  look: string;
  x: number;
  y: number;
  label: string;
  /** The spot that it stands on, if any. */
  spot: string;
  /** Degrees clockwise. A `spin` event turns its piece round a few times on the way there. */
  angle: number;
  /** Where it stands in the panel's `shapes`, by id; if not given, in the middle of its spot. */
  at: Record<string, [number, number]>;
}

/** A table of text beside the board: the scores, or the lines used. */
export interface ScorePad {
  title: string;
  columns: string[];
  rows: string[][];
}

export interface Scene {
  /** The panel to show large. */
  main: string;
  /** Panels that are needed to play, such as a rack or a spinner: always in sight. */
  tray: string[];
  /** Panels that are only looked at now and then. */
  aside: string[];
  pieces: Piece[];
  /** By panel or shape: SVG that lies between the backdrop and the pieces. */
  marks: Record<string, string>;
  /** A few words for each seat, such as "5 in hand". */
  notes: string[];
  sheets: ScorePad[];
}

/** One token. */
export interface Step {
  number: number;
  seat: number;
  token: string;
  how: "played" | "forced" | "spun" | "recorded";
  events: GameEvent[];
  /** What it leads to, if it is to be animated. "frame" stands for the state's own scene. */
  scene: Scene | "frame" | null;
}

/** One turn of the log. Its details are the events of the steps from `start` to `stop`. */
export interface LogEntry {
  /** As in the record. */
  number: number;
  seat: number;
  start: number;
  stop: number;
  text: string;
}

/** What a viewer knows in any game. Each game adds its own keys, all fit for JSON. */
export interface View {
  game: string;
  players: number;
  seat: number | null;
  to_move: number | null;
  /** The seat whose turn it is: at a chance step, the one that spins or draws. */
  turn: number;
  scores: number[];
  /** None until the game is over. */
  winners: number[] | null;
}

export interface Frame {
  view: View;
  scene: Scene | null;
  prompt: string;
}

/** What you can do now. */
export interface Turn {
  seat: number;
  gestures: Gesture[];
  spin: string | null;
}

/** A line of the table's own log: an offer, a take back, a change of seat or a nudge. */
export interface Activity {
  number: number;
  at: number;
  /** It belongs before the first entry of the log that starts here or later, or else last. */
  length: number;
  kind: "notice" | "joined" | "resumed" | "renamed" | "minded" | "reopened" | "reclaimed" | "proposed" | "agreed" | "declined" | "withdrawn" | "lapsed" | "taken-back" | "corrected" | "resigned" | "timed-out" | "drawn" | "rematch" | "continued" | "nudged";
  by: number | null;
  /** Those whom it concerns, such as the seats that were nudged. */
  seats: number[];
  text: string;
}

export interface ChatLine {
  number: number;
  at: number;
  /** Null for a spectator. */
  seat: number | null;
  name: string;
  /** Plain text, never markup. */
  text: string;
}

export interface State {
  type: "state";
  table: Table;
  you: You;
  branch: number;
  length: number;
  start: number;
  /** The tokens from `start` to `length`. Drop what you have from `start` on, and append them. */
  steps: Step[];
  /** The turns that have changed. Drop yours that stop after `start` or share a start with one. */
  log: LogEntry[];
  frame: Frame;
  turn: Turn | null;
}

export interface Presence {
  type: "presence";
  connected: number[];
  spectators: number;
}

export interface ActivityNews {
  type: "activity";
  lines: Activity[];
  /** True: these have just happened, so append them. False: they replace all that you have. */
  fresh: boolean;
}

export interface ChatNews {
  type: "chat";
  lines: ChatLine[];
  fresh: boolean;
}

export interface Progress {
  type: "progress";
  id: number | null;
  done: number;
  total: number;
}

/** On the `watch` socket: ask for these tables' summaries again. */
export interface Changed {
  type: "changed";
  tables: string[];
}

export interface Refused {
  type: "error";
  code: string;
  message: string;
  rule?: number | null;
  line?: number | null;
  field?: (string | number)[] | null;
  choices?: [string, string][] | null;
  id: number | null;
}

export interface Ok {
  type: "ok";
  id: number | null;
}

/** The reply to `frame`. */
export interface Moment {
  type: "ok";
  id: number | null;
  number: number;
  frame: Frame;
  standing: ("in" | "out" | "resigned")[];
  step: Step | null;
  gesture: Gesture | null;
  /** With `show`: the move that was played there. */
  played: Gesture | null;
}

export interface Log {
  type: "ok";
  id: number | null;
  steps: Step[];
  /** The turns that those steps touch, each told whole. */
  log: LogEntry[];
}

export interface Preview {
  type: "ok";
  id: number | null;
  /** What the proposal would do, and who must agree. */
  text: string;
  waiting: number[];
}

export interface Hint {
  type: "ok";
  id: number | null;
  number: number;
  token: string;
  reason: string;
  chance: number | null;
  gesture: Gesture;
}

export interface Timed {
  type: "ok";
  id: number | null;
  clock: Clock | null;
}

export interface Reviewed {
  type: "ok";
  id: number | null;
  review: Record<string, any>;
}

/** An error as a client gets it. */
export interface Problem {
  code: string;
  message: string;
  rule?: number | null;
  line?: number | null;
  field?: (string | number)[] | null;
  /** The id and title of each game that a list of moves could be. */
  choices?: [string, string][] | null;
}

export interface Failure {
  error: Problem;
}

export interface Status {
  version: string;
  compiling: string[];
  address: string | null;
  /** Whether other devices can come to its tables. */
  online: boolean;
}

export interface Language {
  code: string;
  /** In that language. */
  name: string;
  direction: "ltr" | "rtl";
}

export interface Languages {
  languages: Language[];
}

export interface Messages {
  /** The page's own texts in the request's `language`, by their English. */
  messages: Record<string, string>;
}

export interface Place {
  name: string;
  colour: string;
  side: number;
}

export interface OptionChoice {
  value: string | number;
  label: string;
  meaning: string;
  mark: string;
}

export interface Option {
  name: string;
  heading: string;
  meaning: string;
  rule: number;
  choices: OptionChoice[];
  numbers: [number, number] | null;
  free: boolean;
}

export interface Preset {
  id: string;
  name: string;
  meaning: string;
  options: Record<string, string | number>;
  offered: boolean;
}

export interface Game {
  id: string;
  title: string;
  year: number;
  story: string;
  players: number[];
  seats: Record<number, Place[]>;
  options: Option[];
  presets: Record<number, Preset[]>;
  chance: boolean;
  parts: string[];
}

export interface Catalogue {
  games: Game[];
  /** Such as Morris: a game under another name, less the options which that fixes. Only one with a `story` is offered. */
  variants: Game[];
  bots: string[];
  /** Among them `name`, `chat` (characters), `chat_lines`, `chat_per_minute`, `nudge_seconds`. */
  limits: Record<string, number>;
}

/** Fit for the `seats` of a new table. */
export interface RecordedSeat {
  kind: "here" | "bot";
  name: string;
  level: string | null;
}

export interface RecordedGame {
  title: string;
  names: string[];
  length: number;
  /** Why it cannot be read. */
  problem: Problem | null;
}

export interface OpenedRecord {
  game: string;
  players: number;
  rules: Record<string, string | number>;
  board: string | null;
  position: string | null;
  board_name: string;
  house_rules: string[];
  warnings: string[];
  record: string;
  length: number;
  tags: Record<string, string>;
  /** By the rules, by resigning or by agreement. */
  over: boolean;
  result: string | null;
  seats: RecordedSeat[];
  /** What the user should be told, such as that hidden tiles are dealt afresh. */
  notices: string[];
  index: number;
  /** All that the file holds. `?index=` picks one, and `record` is that one alone. */
  games: RecordedGame[];
}

export interface Created {
  id: string;
  secret: string;
  invitation: string;
  /** They are in the table's activity too. */
  notices: string[];
}

export interface Joined {
  id: string;
  secret: string;
  seat: number;
}

/** A place that a piece can visit or a player can pick. `x` and `y` are its centre. */
export interface Spot {
  id: string;
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
  round: boolean;
}

export interface Panel {
  id: string;
  title: string;
  width: number;
  height: number;
  backdrop: string;
  spots: Spot[];
  /** How each kind of piece on this panel is drawn, centred on 0,0. */
  looks: Record<string, string>;
  /** The size of a piece, tile or dial in this drawing; 0 for that of an ordinary spot. */
  unit: number;
  /** The x, y, width and height of the part to show when room is short. */
  crop: [number, number, number, number] | null;
  /** Other drawings of this panel for other room, with the same spot ids and looks. */
  shapes: Panel[];
  /** Whose it is, if it is one seat's. */
  seat: number | null;
}

export interface TableWithPanels {
  table: Table;
  panels: Panel[];
}

export interface Spin {
  number: number;
  branch: number;
  token: string;
  weights: [string, number][];
}

export interface Chance {
  commitment: string;
  seed: string | null;
  spins: Spin[];
}

export interface Summary {
  table: Table;
  seats: number[];
  your_turn: boolean;
  prompt: string;
  length: number;
  /** Whose turn it is; null once the game is over. */
  turn: number | null;
  /** What waits for you. */
  needs: "move" | "answer" | "reclaim" | null;
  /** You have been nudged since the last move. */
  nudged: boolean;
  /** For a next table that you did not ask about: the table whose secret holds here. Keep it. */
  follows: string | null;
}

export interface Summaries {
  tables: Summary[];
  /** The ids of tables that are stored but cannot be read. */
  damaged: string[];
}

export interface HelloCommand {
  type: "hello";
  id?: number | null;
  secret?: string | null;
  language?: string;
}

export interface MoveCommand {
  type: "move";
  id?: number | null;
  number: number;
  token: string;
  branch?: number | null;
}

export interface SpinCommand {
  type: "spin";
  id?: number | null;
  number: number;
  branch?: number | null;
}

export interface LookCommand {
  type: "look";
  id?: number | null;
  seat: number | null;
}

export interface ProposeCommand {
  type: "propose";
  id?: number | null;
  kind: "takeback" | "draw" | "resign" | "rematch" | "continue";
  /** One of yours or, to `continue`, the one that is away. */
  seat?: number | null;
  /** With this, a take back that is sent twice happens once. */
  branch?: number | null;
}

/** What `propose` would do, for a dialog. It changes nothing. */
export interface AskPreviewCommand {
  type: "preview";
  id?: number | null;
  kind: "takeback" | "draw" | "resign" | "rematch" | "continue";
  seat?: number | null;
}

export interface AnswerCommand {
  type: "answer";
  id?: number | null;
  accept: boolean;
  /** Its `number`. With this, an answer that comes twice or too late does nothing. */
  proposal?: number | null;
}

/** Change one of `You.entries` and keep those after it. It needs consent as a take back does. */
export interface CorrectCommand {
  type: "correct";
  id?: number | null;
  number: number;
  token: string;
}

export interface RenameCommand {
  type: "rename";
  id?: number | null;
  seat: number;
  name: string;
}

export interface HandToBotCommand {
  type: "bot";
  id?: number | null;
  seat: number;
  level?: string;
}

export interface ReclaimCommand {
  type: "reclaim";
  id?: number | null;
  seat: number;
}

/** Let the invitation take one of your seats. */
export interface ReopenCommand {
  type: "reopen";
  id?: number | null;
  seat: number;
}

export interface ChatCommand {
  type: "chat";
  id?: number | null;
  text: string;
  /** For a spectator, who may write once the game is over. */
  name?: string;
}

/** Remind those for whom the table is waiting. */
export interface NudgeCommand {
  type: "nudge";
  id?: number | null;
}

export interface AskFrameCommand {
  type: "frame";
  id?: number | null;
  number: number;
  show?: string | null;
}

export interface AskLogCommand {
  type: "log";
  id?: number | null;
  start: number;
  stop: number;
}

export interface ExplainCommand {
  type: "explain";
  id?: number | null;
  picks: string[];
}

export interface AskHintCommand {
  type: "hint";
  id?: number | null;
}

export interface AskReviewCommand {
  type: "review";
  id?: number | null;
}

export interface AskClockCommand {
  type: "clock";
  id?: number | null;
}

export interface PingCommand {
  type: "ping";
  id?: number | null;
}

/** All that is said on the `watch` socket, but for `ping`. Each replaces the last. */
export interface WatchCommand {
  type: "watch";
  id?: number | null;
  tables: string[];
}

export interface SetupRequest {
  game: string;
  /** Two, unless a new table's `seats` say otherwise. */
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  /** The text of a board file. A client never names a file. */
  board?: string | null;
  position?: string | null;
}

export interface SeatRequest {
  kind: "here" | "link" | "bot";
  name?: string;
  level?: string | null;
}

/** `minutes` for the game and an `increment` in seconds for each turn, or `days` a turn. */
export interface TimeControl {
  minutes?: number;
  increment?: number;
  days?: number;
}

export interface NewTable {
  game?: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  record?: string | null;
  length?: number | null;
  seats?: SeatRequest[] | null;
  own_dice?: boolean;
  hints?: boolean;
  clock?: TimeControl | null;
}

export interface Join {
  invitation: string;
  name?: string;
  /** A wish. If that seat is not open, the first that is will do. */
  seat?: number | null;
  /** A random one, made and kept before asking. Asking again with it gives the same seat. */
  secret?: string | null;
}

export interface Ticket {
  id: string;
  secret?: string | null;
}

export interface Tickets {
  tables: Ticket[];
}

export interface DraftRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  draft: Record<string, any>;
}

export interface ShuffleRequest {
  game: string;
  seed: string | number;
}

export interface QrRequest {
  text: string;
}

export interface Key {
  id: string;
  secret: string;
}

export interface Keyring {
  tables: Key[];
}

export interface KitRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  paper?: "a4" | "letter";
  ink?: boolean;
}

export interface VariationRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  tokens?: string[];
  /** What sentences call the seats; "" for the game's own word. */
  names?: string[];
}

export interface StageRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  tokens?: string[];
  names?: string[];
  /** Where the `plies` of the answer begin. */
  since?: number;
  /** Add one spin at random. Draws that need no button are always added. */
  spin?: boolean;
}

export interface LinesRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  tokens?: string[];
  names?: string[];
  lines?: number;
  seconds?: number;
}

export interface EditRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  /** A position that may be impossible. Without it, the opening. */
  text?: string | null;
  /** A tool's id or a field's key. */
  control?: string | null;
  /** The spot for that tool, or the value for that field. */
  value?: string;
}

/** A move or a spin, with any draws that follow by themselves. */
export interface Ply {
  tokens: string[];
  seat: number;
  /** Of its turn, as in a record. */
  number: number;
  label: string;
}

/** One thing that a token caused, as a plain English sentence with the rule behind it. */
export interface Event {
  /** A short lower-case name, such as `capture`. The last event of a game is an `end`. */
  kind: string;
  text: string;
  rule: number;
  /** The seat that it is about. */
  seat: number | null;
  /** The piece of the drawing that travels `path`. */
  piece: string;
  /** The spots of the drawing that `piece` visits or, with no piece, those to point out. */
  path: string[];
  /** Its part in a turn's summary: what `seat` did, in a short whole sentence. With "" the event is a mere detail, and with None its whole `text` is told. */
  gist: string | null;
}

/** The end of a variation, as the seat on turn sees it. */
export interface Stage {
  /** The first is nobody's move: it holds the draws before the others, and is usually empty. */
  plies: Ply[];
  frame: Frame;
  /** What the last ply did. */
  events: Event[];
  /** The legal moves, or the outcomes of a spin. */
  gestures: Gesture[];
  /** At a spin, the label of its button. */
  spin: string | null;
  /** Null for a game that has no text for its positions. */
  position: string | null;
}

export interface BestLine {
  gesture: Gesture;
  /** For the seat on turn. */
  chance: number;
  /** Such as "63%" or "wins in 4". */
  label: string;
  proved: boolean;
  plies: Ply[];
}

export interface Evaluation {
  /** By seat. Partners have the same. */
  chances: number[];
  /** The best first. None at a spin, or once the game is over. */
  lines: BestLine[];
}

/** A record as the analysis board takes it. */
export interface Recorded {
  position: string | null;
  tokens: string[];
  notices: string[];
}

/** Applied to a spot of the drawing, it adds the spot to its entry, or takes it out again. */
export interface Tool {
  id: string;
  label: string;
  /** The spots that it applies to, each with its word in the text. */
  spots: Record<string, string>;
  /** Empty for a tool that only clears. */
  key: string;
  /** Other entries that lose the spot. */
  clears: string[];
  /** Whether the entry holds one spot at most, as for a piece that has a name. */
  single: boolean;
  colour: string;
}

/** A whole number within `numbers`, one or `several` of `choices`, or else text. */
export interface Field {
  key: string;
  label: string;
  numbers: [number, number] | null;
  /** Words and their labels. The word "" leaves the entry out. */
  choices: Record<string, string>;
  several: boolean;
  /** What it means to leave the entry out. */
  default: string;
  /** Whose it is, if it is one seat's. */
  seat: number | null;
}

export interface Controls {
  tools: Tool[];
  fields: Field[];
  /** The draft of an empty board. */
  blank: string;
}

export interface Drawn {
  /** The game's, or that of the variant whose rules these are. */
  title: string;
  panels: Panel[];
  /** The editor's; null for a game that has no text for its positions. */
  controls: Controls | null;
}

export interface Edited {
  text: string;
  scene: Scene | null;
  /** By the key of each field. */
  values: Record<string, string>;
  /** Null while the draft is impossible. */
  position: string | null;
  problem: string;
}

/** By Glicko-2. */
export interface Rating {
  value: number;
  deviation: number;
  volatility: number;
}

export interface OpenGame {
  id: string;
  secret: string;
  rung: number;
}

export interface CountedGame {
  id: string;
  rung: number;
  result: "won" | "drawn" | "lost" | "resigned";
  beaten: boolean;
  /** The change of rating or, where choices are judged, the score: null if there was no choice. */
  value: number | null;
  /** The winning chances that the player took, and that were on offer. */
  choices: [number, number];
}

export interface LadderProgress {
  version: 1;
  games: number;
  rating: Rating | null;
  beaten: number[];
  /** No other game that counts can begin until this one has been counted. */
  playing: OpenGame | null;
  /** The latest first. */
  recent: CountedGame[];
}

export interface LadderRequest {
  progress?: LadderProgress | null;
  /** Give up the game that is open. */
  resign?: boolean;
}

export interface NewChallenge {
  rung: number;
  progress?: LadderProgress | null;
  rated?: boolean;
  name?: string;
}

export interface LadderReport {
  judged_by: "results" | "choices";
  /** Each bot's rating or score, from rung 1 up. */
  rungs: number[];
  /** The player's, once there is one. */
  value: number | null;
  provisional: boolean;
  progress: LadderProgress;
}

export interface Challenged {
  id: string;
  secret: string;
  progress: LadderProgress;
}

export interface PuzzleSet {
  id: string;
  game: string;
  title: string;
}

export interface PuzzleSets {
  sets: PuzzleSet[];
}

export interface Puzzle {
  position: string;
  /** The options that are not the game's defaults. */
  rules: Record<string, string | number>;
  players: number;
  /** The solver's tokens, with the replies between them, for as long as each is the only one. */
  answer: string[];
  /** Of a win, one way from the end of the answer to the end of the game. */
  then: string[];
  goal: "win" | "survive" | "odds" | "better";
  /** To win: in how many of the solver's own turns. Otherwise 0. */
  turns: number;
  theme: string;
  /** From 1 to 5. */
  difficulty: number;
}

export interface Puzzles {
  id: string;
  game: string;
  title: string;
  puzzles: Puzzle[];
}

/** The puzzle begins after `tokens`. */
export interface AttemptRequest {
  game: string;
  players?: number | null;
  rules?: Record<string, string | number | boolean>;
  board?: string | null;
  position?: string | null;
  tokens?: string[];
  names?: string[];
  answer: string[];
  then?: string[];
  goal?: "win" | "survive" | "odds" | "better";
  turns?: number;
  theme?: string;
  /** How much of the answer has been played. */
  at?: number;
  /** What the solver tries there. */
  token?: string | null;
}

export interface Play {
  frame: Frame;
  events: Event[];
}

export interface Attempt {
  seat: number;
  task: string;
  theme: string;
  verdict: "open" | "wrong" | "solved";
  text: string;
  /** The token that was tried, and the reply or the refutation. */
  plays: Play[];
  at: number;
  /** Where the solver goes on, or tries again. */
  frame: Frame;
  gestures: Gesture[];
  hint: Gesture | null;
}

export type Command = MoveCommand | SpinCommand | ProposeCommand | AnswerCommand | CorrectCommand | RenameCommand | HandToBotCommand | ReclaimCommand | ReopenCommand | ChatCommand | NudgeCommand | LookCommand | AskPreviewCommand | AskFrameCommand | AskLogCommand | ExplainCommand | AskHintCommand | AskReviewCommand | AskClockCommand | PingCommand | HelloCommand;

export type ServerMessage = State | Presence | ActivityNews | ChatNews | Progress | Refused | Ok;
