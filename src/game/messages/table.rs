//! The one table of messages. The Turkish is worded so that no value needs a suffix.

macro_rules! table {
    ($($name:ident: $english:literal, $turkish:literal;)*) => {
        /// A row of the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Text { $($name),* }

        pub(super) static ROWS: &[[&str; 2]] = &[$([$english, $turkish]),*];
    };
}

table! {
    White: "White", "Beyaz";
    Black: "Black", "Siyah";
    Pawn: "pawn", "piyon";
    Knight: "knight", "at";
    Bishop: "bishop", "fil";
    Rook: "rook", "kale";
    Queen: "queen", "vezir";
    King: "king", "şah";
    Fers: "fers", "ferz";
    Alfil: "alfil", "alfil";
    Wazir: "wazir", "vazir";
    Khon: "khon", "kon";
    Archbishop: "archbishop", "başpiskopos";
    Chancellor: "chancellor", "şansölye";
    Amazon: "amazon", "amazon";
    Commoner: "commoner", "er";
    OtherPiece: "piece", "taş";
    Man: "the {0} on {1}", "{1} karesindeki {0}";
    English: "English", "İngilizce";
    Turkish: "Turkish", "Türkçe";
    Or: "{0} or {1}", "{0} ya da {1}";

    // Why a move is illegal.
    GameOver: "the game is over", "oyun bitmiş";
    NoPiece: "there is no piece on {0}", "{0} karesinde taş yok";
    OpponentsPiece: "{0} is the opponent's", "{0} rakibin taşı";
    TakesOwnPiece: "{0} is the mover's own", "{0} oyuncunun kendi taşı";
    WrongPattern: "{0} does not move that way", "{0} böyle hareket etmez";
    Blocked: "{0} is in the way", "{0} yolu kapatıyor";
    NothingToTake: "a pawn goes diagonally only to capture, and there is nothing to take on {0}",
        "piyon yalnız taş alırken çapraz gider, {0} karesinde ise alınacak taş yok";
    EnPassantLapsed: "en passant is allowed only right after the pawn's double step",
        "geçerken alma yalnız piyonun iki kare sürülmesinden hemen sonra yapılabilir";
    EnPassantUncoversKing: "en passant uncovers the king to {0}", "geçerken alınırsa {0} şahı tehdit eder";
    MustPromote: "a pawn that reaches the last rank must promote", "son yataya ulaşan piyon terfi etmek zorundadır";
    CannotPromote: "only a pawn that reaches the last rank promotes", "yalnız son yataya ulaşan piyon terfi eder";
    WrongPromotion: "a pawn cannot become a {0}", "piyon terfi ederek {0} olamaz";
    Pinned: "{0} is pinned by {1}", "{0} açmazda: oynarsa {1} şahı tehdit eder";
    StaysInCheck: "the king stays in check from {0}", "{0} şah çekiyor ve bu hamle tehdidi kaldırmıyor";
    IntoCheck: "the king would stand on {0}, which {1} attacks", "şah {0} karesine gidemez: {1} orayı tehdit ediyor";
    NoCastlingRight: "the right to castle on that wing is gone", "o kanatta rok hakkı kalmamış";
    CastlingBlocked: "castling is blocked by {0}", "{0} roka engel oluyor";
    CastlingOutOfCheck: "castling out of check: {0} attacks the king", "{0} şah çekerken rok yapılamaz";
    CastlingThroughCheck: "castling through check: the king would cross {0}, which {1} attacks",
        "rok yapılamaz: şahın geçeceği {0} karesini {1} tehdit ediyor";
    CastlingIntoCheck: "castling into check: the king would stand on {0}, which {1} attacks",
        "rok yapılamaz: şahın duracağı {0} karesini {1} tehdit ediyor";
    NotInPocket: "there is no {0} to drop", "elde tahtaya konacak {0} yok";
    PawnDroppedOnBackRank: "a pawn cannot be dropped on a back rank", "ilk ve son yataya piyon konamaz";
    MustCapture: "a capture is possible, so it is compulsory", "taş alınabiliyorsa almak zorunludur";
    ExplodesOwnKing: "the explosion would take the mover's own king", "patlama oyuncunun kendi şahını da yok eder";
    GivesCheck: "no move may give check", "hiçbir hamleyle şah çekilemez";

    // Why a written move is refused.
    NotAMove: "this is not a move in algebraic notation", "bu, notasyona uygun bir hamle değil";
    ForeignLetter: "its piece letter is {0}, but the game is read in {1}", "taş harfi {0}, oysa oyun {1} okunuyor";
    SmallLetter: "a piece's letter must be a capital", "taş harfi büyük yazılmalı";
    NoSuchMan: "{0} has no {1}", "{0} tarafta {1} yok";
    NoSuchManThere: "{0} has no {1} where the move starts", "hamlenin başladığı yerde {0} {1} yok";
    NoneReaches: "no {0} can reach {1}", "hiçbir {0} {1} karesine gidemez";
    Ambiguous: "it is ambiguous: more than one {0} can go to {1}", "hamle belirsiz: {1} karesine birden çok {0} gidebilir";
    NullInCheck: "a player who is in check cannot pass", "şahı tehdit altında olan oyuncu pas geçemez";
    ProbablyMeant: "{0}; probably meant: {1}", "{0}; kastedilen şu olabilir: {1}";

    // Rulings.
    Wins: "{0} wins: {1}", "{0} kazanır: {1}";
    Drawn: "a draw: {0}", "berabere: {0}";
    Checkmate: "checkmate", "mat";
    Stalemate: "stalemate", "pat";
    DeadMaterial: "a dead position, with too little material to win", "ölü konum, kazanmaya yetecek taş yok";
    DeadWall: "a dead position, with the pawns locked for good", "ölü konum, piyonlar açılmamak üzere kilitli";
    DeadKnights: "a dead position, as two knights against a lone king count at school",
        "ölü konum, okul kurallarına göre şaha karşı şah ve iki at";
    Fivefold: "fivefold repetition", "beş tekrar";
    SeventyFiveMoves: "seventy-five moves without a capture or a pawn move", "taş alınmadan ve piyon sürülmeden 75 hamle";
    Threefold: "threefold repetition", "üç tekrar";
    FiftyMoves: "fifty moves without a capture or a pawn move", "taş alınmadan ve piyon sürülmeden 50 hamle";
    PerpetualCheck: "a repetition by perpetual check from {0}", "sürekli şah ile tekrar, şah çeken {0}";
    Repetition: "repetition", "konum tekrarı";
    NoProgress: "too many moves without progress", "ilerleme olmadan geçen hamle sınırı";
    Agreement: "agreement", "anlaşma";
    FlagFell: "{0}'s flag fell", "{0} tarafın bayrağı düştü";
    Resigned: "{0} resigned", "{0} terk etti";
    ButUndecided: "{0}, unless the position is dead; that is undecided, as a search neither found a mate for {1} nor ruled one out",
        "{0}; konum ölü değilse. Bu belirlenemedi: arama {1} için ne mat buldu ne de olmadığını kanıtladı";
    SecondIllegalMove: "{0} made a second illegal move", "{0} ikinci kez kuraldışı hamle yaptı";
    ButLoneKing: "{0}, but {1} has a lone king", "{0}, ancak {1} tarafın yalnız şahı var";
    ButCannotWin: "{0}, but no series of legal moves lets {1} win", "{0}, ancak {1} hiçbir kurallı hamle dizisiyle kazanamaz";
    TakenBack: "the move is taken back and {0} gets two more minutes", "hamle geri alınır ve {0} iki dakika ek süre alır";
    TakenBackInRapid: "the move is taken back and {0} gets one more minute", "hamle geri alınır ve {0} bir dakika ek süre alır";
    PenaltyPoint: "{0} gets a penalty point", "{0} bir ceza puanı alır";
    CountsAsTouch: "without \"j'adoube\", adjusting a piece is touching it", "\"düzeltiyorum\" demeden düzeltilen taşa dokunulmuş sayılır";
    MustMove: "{0} was touched and must be moved", "dokunulan taş oynanır: {0}";
    MustTake: "{0} was touched and must be taken", "dokunulan rakip taş alınır: {0}";
    MustTakeWith: "{0} and {1} were touched, so the one must take the other", "ikisine de dokunulduğu için {0} ile {1} alınmalıdır";
    MustCastle: "the king and the rook were touched, so castling on that wing is compulsory",
        "şaha ve kaleye dokunulduğu için o kanada rok yapılmalıdır";
    RookFirst: "the rook was touched before the king, so it must move, and not by castling",
        "önce kaleye dokunulduğu için bu yöne rok yapılamaz, kale oynanmalıdır";
    NoOffer: "the opponent has no draw offer standing", "rakibin geçerli bir beraberlik teklifi yok";
    OfferTooEarly: "a draw can be agreed only when both players have moved", "iki oyuncu da hamle yapmadan beraberlikte anlaşılamaz";

    // What stops the reading of a file or a game.
    CannotRead: "cannot read {0}: {1}", "{0} okunamıyor: {1}";
    UnreadFiles: "files that could not be read: {0}", "okunamayan dosya sayısı: {0}";
    NoSuchFile: "there is no such file", "böyle bir dosya yok";
    NotText: "it is not a plain text file", "düz metin dosyası değil";
    EmptyFile: "it is empty", "dosya boş";
    NoGames: "it holds no game", "içinde oyun yok";
    NoPositions: "it holds no position", "içinde konum yok";
    NotGames: "{0} holds positions, and only games can be annotated", "{0} konum içeriyor; yalnız oyunlar yorumlanabilir";
    BadTag: "the tag {0} is malformed or cut off", "{0} etiketi bozuk ya da yarım kalmış";
    OpenComment: "a comment begins here and is never closed", "burada başlayan yorum kapatılmamış";
    OpenVariation: "a variation begins here and is never closed", "burada başlayan varyant kapatılmamış";
    OpenQuote: "a quotation is never closed", "tırnak kapatılmamış";
    StrayClose: "a bracket closes no variation", "açılmamış bir parantez kapatılmış";
    LongLine: "the line is longer than the limit of 1 MiB", "satır 1 MiB sınırından uzun";
    DeepVariations: "variations are nested deeper than the limit of {0}", "iç içe varyant sınırı ({0}) aşılmış";
    TooManyPlies: "the game is longer than the limit of {0} plies", "oyun {0} yarım hamle sınırından uzun";
    TooLarge: "the game is past a limit: {0} MiB of text, {1} moves and marks, or {2} tags",
        "oyun şu sınırlardan birini aşıyor: {0} MiB metin, {1} hamle ve işaret, {2} etiket";
    BadFen: "the FEN is refused: {0}", "FEN geçersiz: {0}";
    UnknownVariant: "the {1} tag {0} names no game that zeka knows", "{1} etiketindeki {0} bilinen bir oyun değil";
    ReversiIsNotOthello: "reversi is the school handout's game, in which only single discs turn; the usual game is othello",
        "reversi, okul kitapçığındaki yalnız tek pulların döndüğü oyundur; bilinen oyun othello";
    LongComment: "a comment begins here and is not closed within the limit of {0} MiB",
        "burada başlayan yorum {0} MiB sınırı içinde kapatılmamış";

    // Why a FEN is refused.
    FenAndExample: "bad FEN {0}: {1}; a right one is '{2}'", "geçersiz FEN {0}: {1}; doğru bir örnek: '{2}'";
    PawnOnBackRank: "the pawn on {0} stands on a back rank", "{0} karesindeki piyon ilk ya da son yatayda duruyor";
    WaitingInCheck: "{0} is in check, but it is {1}'s move", "{0} şah tehdit altında, oysa sıra {1} tarafta";
    EmptyFen: "it is empty", "hiçbir şey yazılmamış";
    FieldMissing: "{0} is missing", "{0} eksik";
    TurnIsWrong: "the side to move is {0}, not w or b", "sırası gelen taraf w ya da b değil, {0}";
    EnPassantIsWrong: "the en passant field is {0}, not a square or -",
        "geçerken alma alanı bir kare ya da - değil, {0}";
    AfterLastField: "{0} follows the last field", "son alandan sonra {0} geliyor";
    CounterIsWrong: "the {0} is {1}, not a number from 0 to {2}", "{0} 0 ile {2} arasında bir sayı değil, {1}";
    NotEightRanks: "the board has {0} ranks, not 8", "tahtada 8 değil, {0} yatay var";
    NoPieceLetter: "{0} on rank {1} is not a piece", "{1}. yataydaki {0} bir taş değil";
    NotEightSquares: "rank {0} has {1} squares, not 8", "{0}. yatayda 8 değil, {1} kare var";
    NoPocketLetter: "{0} in the pocket is not a piece", "eldeki {0} bir taş değil";
    PocketTooFull: "a pocket holds more than {0} {1}s", "elde en çok {0} {1} olabilir";
    CastlingIsWrong: "the castling field is {0}, not - or up to four of KQkq or file letters",
        "rok alanı - ya da en çok dört harf (KQkq ya da dikey adı) değil, {0}";
    EmptyBoard: "the board is empty", "tahta boş";
    PawnsInRace: "Racing Kings has no pawns", "Şah Yarışı'nda piyon olmaz";
    CheckInRace: "{0} is in check, which Racing Kings never allows", "{0} şah tehdit altında; Şah Yarışı'nda bu olamaz";
    KingInPocket: "a pocket holds a king", "elde şah olamaz";
    StrayPocket: "it has a pocket or a ninth rank, which only crazyhouse has",
        "elde taş ya da dokuzuncu yatay yalnız crazyhouse oyununda olur";
    StrayChecks: "it counts checks, which only 3check does", "şahlar yalnız 3check oyununda sayılır";
    NoKing: "{0} has no king", "{0} tarafın şahı yok";
    WrongKings: "{0} has {1} {2}, not {3}", "{0} tarafta {3} değil, {1} {2} var";
    SixChecks: "both sides have given three checks", "iki taraf da üç kez şah çekmiş";
    TurnMustBe: "the side to move must be {0} or {1}, not {2}", "sırası gelen taraf {0} ya da {1} olmalı, {2} değil";
    FieldTooMany: "{0} is one field too many", "{0} fazladan bir alan";
    NumberMustBe: "{0} must be a number from 0 to {1}, not {2}", "{0} 0 ile {1} arasında bir sayı olmalı, {2} değil";
    RanksMustBe: "the board must have {0} ranks, not {1}", "tahtada {0} yatay olmalı, {1} değil";
    RankHolds: "rank {0} holds {1}, but the pieces are {2}", "{0}. yatayda {1} var, oysa taşlar şunlar: {2}";
    FilesMustBe: "rank {0} must have {1} files, not {2}", "{0}. yatayda {1} dikey olmalı, {2} değil";
    DashMissing: "rank {0} has no point on file {1}, so '-' must stand there",
        "{0}. yatayın {1} dikeyinde nokta yok; oraya '-' yazılmalı";
    StrayDash: "rank {0} has a point on file {1}, so '-' cannot stand there",
        "{0}. yatayın {1} dikeyinde nokta var; oraya '-' yazılamaz";
    TooManyPieces: "{0} has {1} pieces {2}, but a side has at most {3}",
        "{0} tarafın {2} {1} taşı var, oysa en çok {3} olabilir";
    PitsMustBe: "{0}'s row must have {1} pits, not {2}", "{0} tarafın sırasında {1} kuyu olmalı, {2} değil";
    TwoRows: "the board must be two rows joined by '/'", "tahta '/' ile ayrılmış iki sıra olmalı";
    TooManyStones: "there are {0} stones, but the game has {1}", "{0} taş var, oysa oyun {1} taşla oynanır";
    PhaseMustBe: "the phase must be p, c or m, not {0}", "evre p, c ya da m olmalı, {0} değil";
    FullInPlacing: "a full board cannot be in phase p", "dolu tahta p (taş koyma) evresinde olamaz";
    RemovalsInPlacing: "in phase p both numbers of removals must be 0",
        "p evresinde alınacak taş sayılarının ikisi de 0 olmalı";
    NothingToClear: "in phase c the side to move must have a removal to make",
        "c evresinde sırası gelenin alacağı bir taş olmalı";
    WhiteClearsFirst: "in phase c White makes all its removals first", "c evresinde önce beyaz bütün taşlarını alır";
    RemovalsInMoving: "in phase m the side to move has 0 or 1 removals to make, and the other 0",
        "m evresinde sırası gelen 0 ya da 1, rakibi 0 taş alacaklıdır";
    UncrownedMan: "{0}'s man on {1} is on its far rank, so it must be a king",
        "{1} üzerindeki {0} taş son sırada; dama olmalı";
    FullIsWhites: "on a full board it is White's turn", "dolu tahtada sıra beyazdadır";
    HoleIsBlacks: "with one empty square it is Black's turn", "tek kare boşken sıra siyahtadır";
    ThreeParts: "it must have three parts joined by ':', the side to move and each side's squares",
        "':' ile ayrılmış üç bölüm olmalı: sırası gelen ve iki tarafın kareleri";
    ListMustBegin: "the list {0} must begin with W or B", "{0} listesi W ya da B ile başlamalı";
    ListsMustDiffer: "one list of squares must begin with W and the other with B",
        "kare listelerinden biri W, öteki B ile başlamalı";
    NoSuchSquare: "{0} is not a square from 1 to 50, or a range of them",
        "{0} 1 ile 50 arasında bir kare ya da kare aralığı değil";
    ListedTwice: "square {0} is listed twice", "{0} numaralı kare iki kez yazılmış";

    // The parts of a FEN, found by their English.
    TheBoard: "the board", "tahta";
    ThePosition: "the position", "konum";
    TheTurn: "the side to move", "sırası gelen taraf";
    ThePhase: "the phase", "evre";
    ThePasses: "the number of passes", "pas sayısı";
    HalfmoveClock: "halfmove clock", "yarım hamle sayacı";
    MoveNumber: "move number", "hamle numarası";
    Kings: "kings", "şah";
    OnBoard: "on the board", "tahtada";
    OnBoardAndInHand: "on the board and in hand", "tahtada ve elde";
    WhitesHand: "White's hand", "beyazın elindeki taşlar";
    WhitesStore: "White's store", "beyazın hazinesi";
    WhitesPit: "a pit of White's", "beyazın bir kuyusu";
    WhitesRemovals: "White's removals", "beyazın alacağı taşlar";
    BlacksHand: "Black's hand", "siyahın elindeki taşlar";
    BlacksStore: "Black's store", "siyahın hazinesi";
    BlacksPit: "a pit of Black's", "siyahın bir kuyusu";
    BlacksRemovals: "Black's removals", "siyahın alacağı taşlar";

    // The report on a game.
    GamePlace: "game {0}{1}, line {2}", "oyun {0}{1}, satır {2}";
    LinePlace: "line {0}", "satır {0}";
    MovePlace: "move {0} {1} (ply {2})", "hamle {0} {1} (yarım hamle {2})";
    PlyPlace: "ply {0}", "yarım hamle {0}";
    Warning: "{0}: warning: {1}", "{0}: uyarı: {1}";
    AtSchool: "by the school rules, {0}", "okul kurallarına göre {0}";
    AllLegal: "legal to the end (ply {0})", "{0} yarım hamle, hepsi kurallara uygun";
    AllLegalIn: "legal to the end (ply {0}) in {1} notation", "{1} notasyonla {0} yarım hamle, hepsi kurallara uygun";
    NoMoves: "no moves", "hamle yok";
    LegalPosition: "a legal position", "kurallara uygun bir konum";
    NotOver: "the game is not over", "oyun bitmemiş";
    StatedResult: "{0}, not decided on the board", "{0}, tahtada bitmemiş";
    MayClaim: "a draw may be claimed: {0}", "beraberlik istenebilir: {0}";
    WithMove: "with {0} {1}", "{0} {1} hamlesiyle";
    FromTheStart: "from the start", "daha başlangıçta";
    FirstClaim: "{0} could first be claimed {1}", "{0} ilk kez {1} ileri sürülebilirdi";
    FirstClaimUnplayed: "{0} could first be claimed {1}, which was not played", "{0} ilk kez, oynanmayan {1} ileri sürülebilirdi";
    Arose: "{1}: {0}", "{1}: {0}";
    WrongResult: "the result {0} contradicts the board ({1})", "{0} sonucu tahtayla çelişiyor ({1})";
    WrongCount: "the result {0} contradicts the discs on the board ({1})", "{0} sonucu tahtadaki pullarla çelişiyor ({1})";
    Forfeited: "{0}, a forfeit", "{0}, hükmen";
    TwoResults: "the Result tag says {0}, but the result after the moves is {1}", "Result etiketi {0} diyor, hamlelerin sonunda ise {1} yazıyor";
    UnreadableResult: "the Result tag {0} is not a result", "Result etiketindeki {0} bir sonuç değil";
    LegalInBothNotations: "K is the only piece letter and both readings are legal; read as English, with K the king (--notation tr reads it as the Turkish rook)",
        "tek taş harfi K ve iki okuma da kurallara uygun; İngilizce okundu, K şah sayıldı (kale için --notation tr)";
    TagOverruled: "the Notation tag says {0}, but the game is read in {1} as asked", "Notation etiketi {0} diyor, ama oyun istendiği gibi {1} okundu";
    FenRepaired: "the FEN was repaired: {0}", "FEN düzeltildi: {0}";
    Misnumbered: "the number {0} stands where move {1} is due; a move may be missing or doubled",
        "sıra {1} hamlesindeyken {0} yazılmış; bir hamle eksik ya da fazla olabilir";
    ChainDeduced: "{0} {1} could be more than one capture; it is read as the only one that fits the later moves",
        "{0} {1} birden çok alış olabilir; sonraki hamlelere uyan tek alış olarak okundu";
    NoCapture: "{0} {1} is written as a capture, but takes nothing", "{0} {1} taş alımı gibi yazılmış, ama taş almıyor";
    InVariation: "a variation is read only up to {0} {1}: {2}", "bir varyant yalnız {0} {1} hamlesine kadar okundu: {2}";
    PlayedOn: "the moves go on, though the game was drawn {0}: {1}", "oyun {0} berabere bittiği hâlde hamleler sürüyor: {1}";
    Tally: "{0} checked: {1} with a fault, {2} with a warning", "denetlenen {0}: hatalı {1}, uyarılı {2}";

    // Annotations.
    Accuracy: "accuracy, %", "isabet, %";
    CentipawnLoss: "centipawn loss", "santipiyon kaybı";
    Inaccuracy: "inaccuracy", "yanlışlık";
    Mistake: "mistake", "hata";
    Blunder: "blunder", "büyük hata";
    WasBetter: "{0}. {1} was better.", "{0}. {1} daha iyiydi.";
    LostHere: "The game was lost here.", "Oyun burada kaybedildi.";
    LostWith: "{0} lost the game with {1} {2}.", "{0} oyunu {1} {2} hamlesiyle kaybetti.";
    PageTitle: "Games annotated by zeka", "zeka ile yorumlanmış oyunlar";
    GraphLabel: "{0}'s expected score after each move", "Her hamleden sonra {0} için beklenen puan";
    FinalPosition: "Final position", "Son konum";

    // The endings that games name themselves, found by their English.
    CaptureOfHorde: "the capture of the horde", "sürünün tümüyle alınması";
    ExplosionOfKing: "the explosion of the king", "şahın patlaması";
    KingOnHill: "the king on the hill", "şahın tepeye çıkması";
    LossOfAllMen: "the loss of all men", "bütün taşların verilmesi";
    RaceToEighthRank: "the race to the eighth rank", "sekizinci yataya varış";
    Extinction: "extinction", "taşların tükenmesi";
    ReachingTheGoal: "reaching the goal", "hedefe varış";
    LastCheck: "the last check", "son şah çekiş";
    CountingRule: "the counting rule", "sayma kuralı";
    ThreeChecks: "three checks", "üç kez şah";
    FullGoal: "a full goal", "hedefin dolması";
    FullTarget: "a full target", "hedef bölgenin dolması";
    Blockade: "blockade", "hamlesiz kalma";
    MostOfBoard: "holding most of the board", "tahtanın çoğunu tutma";
    LossOfPieces: "loss of pieces", "taşların kaybı";
    BackAndForth: "the back-and-forth rule", "git-gel kuralı";
    CountAfterPasses: "the count after two passes", "iki pastan sonraki sayım";
    CountOfCells: "the count of cells", "hücre sayımı";
    CountOfDiscs: "the count of discs", "pul sayımı";
    CountOfPieces: "the count of pieces", "taş sayımı";
    CountOfStones: "the count of stones", "hazinedeki taşların sayımı";
    LastJump: "the last jump", "son atlayış";
    ThreeInLine: "three in a line", "üçlü sıra";
    TwoPasses: "two passes", "iki pas";

    // Playing on a board, in the page or the terminal.
    Pass: "pass", "pas";
    Resignation: "resignation", "terk";
    OutOfTime: "the time ran out", "süre bitti";
    OnePieceEach: "one piece each", "gayyım, birer taş kaldı";
    ByMargin: "{0}, by {1}", "{0}, {1} farkla";
    UnreadableMove: "{0} is not a move on this board; a move is written like {1}",
        "{0} bu tahtada bir hamle değil; hamle şöyle yazılır: {1}";
    NoSuchMove: "{0} is not one legal move here", "{0} burada geçerli tek bir hamle değil";
    MayNotPass: "passing is not allowed here", "bu konumda pas geçilemez";
    MustPass: "there is no move, so the turn must be passed", "hamle yok, pas geçilmelidir";
    MustMoveTouched: "the piece on {0} was touched and must be moved", "dokunulan taş oynanır: {0}";
    MustAlsoRemove: "this move must also remove a piece", "bu hamlede bir taş da alınmalıdır";
    MoveGoesOn: "the move is not complete", "hamle tamamlanmadı";
    MoveEndsOn: "the move ends on {0}", "hamle şurada biter: {0}";
    SayHowToCapture: "say how each step captures, by approach (A) or withdrawal (W)",
        "her adımın nasıl aldığı yazılmalı, yaklaşarak (A) ya da uzaklaşarak (W)";
    SayWhichChain: "more than one capture goes that way; name every landing", "bu yolla birden çok alma var; her iniş karesi yazılmalı";
    SowOwnPit: "only your own pits that hold stones can be sown: {0}", "yalnızca kendi dolu kuyularını oynayabilirsin: {0}";
    CannotRemove: "no piece can be removed from {0}; these can: {1}", "{0} üzerinden taş alınamaz; alınabilecekler: {1}";
    MustPlace: "a new piece must be placed now", "şimdi yeni bir taş konmalıdır";
    Occupied: "{0} is occupied", "{0} dolu";
    CannotPlace: "a piece on {0} would capture nothing; these are open: {1}", "{0} üzerine konan taş hiçbir taşı çevirmez; oynanabilecekler: {1}";
    CaptureGoesTo: "capturing is compulsory, and from {0} the capture goes to: {1}",
        "taş almak zorunludur; {0} üzerindeki taş şuraya gitmelidir: {1}";
    CaptureWith: "capturing is compulsory, and the capture falls to: {0}", "taş almak zorunludur; alması gereken taş: {0}";
    CannotGo: "the piece on {0} cannot go to {1}; it can go to: {2}", "{0} üzerindeki taş {1} üzerine gidemez; gidebileceği yerler: {2}";
    NotYours: "the piece on {0} is the opponent's", "{0} üzerindeki taş rakibin";
    HasNoMove: "the piece on {0} has no legal move", "{0} üzerindeki taşın kurallı hamlesi yok";
    CannotEndCheck: "the king is in check, and the piece on {0} cannot help", "şah tehdit altında; {0} üzerindeki taş bunu önleyemez";
    OnlyFirstGame: "there are several games, and the first was loaded", "birden çok oyun var; ilki yüklendi";
    NothingToLoad: "there is no position or game to load", "yüklenecek konum ya da oyun yok";
    OnlyFirstGames: "only the first {0} games were read", "yalnız ilk {0} oyun okundu";
    GameLeftOut: "game {0} was left out: {1}", "{0}. oyun alınmadı: {1}";
    NoSuchGame: "there is no game {0}", "{0} adında bir oyun yok";
    AsRecorded: "by the game's record", "oyunun kaydına göre";
    LosesAtOnce: "{0} would lose at once, by {1}", "{0} hemen kaybettirir: {1}";
    Percent: "{0}%", "%{0}";
    StillPlacing: "Stones are still being placed", "Taşlar hâlâ konuyor";
    WhiteShort: "White may castle short", "Beyaz kısa rok yapabilir";
    WhiteLong: "White may castle long", "Beyaz uzun rok yapabilir";
    BlackShort: "Black may castle short", "Siyah kısa rok yapabilir";
    BlackLong: "Black may castle long", "Siyah uzun rok yapabilir";
    CannotSolve: "zeka cannot solve this position: the game is too large. Nearer the end it may.",
        "zeka bu konumu çözemez: oyun çok büyük. Sona yaklaşınca çözebilir.";
    NeedsProgram: "This position can be solved, but its tables are built only by the program: run zeka serve.",
        "Bu konum çözülebilir, ama tablolarını yalnız program kurar: zeka serve komutunu çalıştır.";
    CanBuild: "This position can be solved. Its tables are missing, and take about {0} min to build.",
        "Bu konum çözülebilir. Tabloları eksik; kurulmaları yaklaşık {0} dk sürer.";
    BusyBuilding: "other tables are being built", "başka tablolar kuruluyor";
    SideLine: "a side line; type end to go back to the game", "yan devam yolu; oyuna dönmek için son yaz";
    NoSideLines: "under a clock or the school rules, side lines wait until the game is over",
        "saatli ya da okul kurallı oyunda yan devam yolları oyun bitince denenir";
    NoMoveThere: "there is no move that way", "o yönde hamle yok";
    FirstMoveStays: "the game has notes, so its first move stays; type new", "oyunda notlar olduğu için ilk hamle kalır; yeni yaz";
    WhichMark: "a mark is one of ! ? !! ?? !? ?!", "işaret şunlardan biridir: ! ? !! ?? !? ?!";
    Red: "Red", "Kırmızı";
    Blue: "Blue", "Mavi";
    FirstPlayer: "the first player", "birinci oyuncu";
    SecondPlayer: "the second player", "ikinci oyuncu";
    Player: "player {0}", "{0}. oyuncu";
    You: "you", "sen";
    YouWin: "you win: {0}", "kazandın: {0}";
    Against: "{0}: {1} against {2}. Type a move, or help", "{0}: {1} - {2}. Bir hamle ya da yardım yaz";
    AtLevel: "zeka at level {0}", "zeka, düzey {0}";
    InCheck: "check", "şah";
    InHand: "in hand", "elde";
    IllegalMove: "illegal move: {0}", "kural dışı hamle: {0}";
    HintIs: "hint: {0}", "ipucu: {0}";
    NothingToUndo: "there is no move to take back", "geri alınacak hamle yok";
    OverTypeNew: "the game is over; type new, undo, save or quit", "oyun bitti; yeni, geri, kaydet ya da çık yaz";
    SetScore: "after set {0} of {1}: {2}; type new for the next", "{1} setin {0}. seti bitti: {2}; sonraki set için yeni yaz";
    MatchScore: "the match is over: {0}", "maç bitti: {0}";
    OffersDraw: "{0} offers a draw; type draw to accept, or play on", "{0} beraberlik öneriyor; kabul için berabere yaz ya da oyna";
    DrawDeclined: "zeka declines the draw", "zeka beraberliği kabul etmiyor";
    NeedsFile: "name a file, as in: {0} game.pgn", "bir dosya adı gerekli, örneğin: {0} oyun.pgn";
    SaveAgain: "{0} exists; give the same command again to save this game at its top, and keep all else that it holds",
        "{0} zaten var; bu oyunu başına yazmak ve içindekileri korumak için komutu yinele";
    SavedTo: "saved to {0}", "kaydedildi: {0}";
    CannotLoad: "cannot load {0}: {1}", "{0} yüklenemedi: {1}";
    LevelRange: "a level is a number from 1 to {0}", "düzey 1 ile {0} arasında bir sayıdır";
    WithoutBackAndForth: "Four Stones is solved without its back-and-forth rule.", "Dört Taş, git-gel kuralı olmadan çözülmüştür.";
    FiftyMoveRule: "the fifty-move rule", "elli hamle kuralı";
    NoProgressRule: "the no-progress counter", "ilerlemesiz hamle sayacı";
    RepetitionRule: "the repetition rule", "konum tekrarı kuralı";
    CounterAndRepetition: "the repetition rule with the move counter", "konum tekrarı kuralı ile hamle sayacı";
    RuleSpoilsWin: "This leaves out {0}, which matters here: it ends the game before the win.",
        "Burada {0} hesaba katılmadı, oysa sonucu değiştiriyor: oyun kazanılmadan biter.";
    RuleMaySpoilWin: "This leaves out {0}, which may matter here: it could end the game before the win.",
        "Burada {0} hesaba katılmadı; oyun kazanılmadan bitebilir.";
    RuleMaySpoilMoves: "The values of the moves leave out {0}, which may end the longer wins early.",
        "Hamlelerin değerlerinde {0} hesaba katılmadı; uzun kazançlar yarıda kalabilir.";

    // The solver's answer.
    PerfectPlay: "With perfect play", "Kusursuz oyunla";
    AlreadyOver: "The game is over", "Oyun bitmiş";
    SideWins: "{0} wins", "{0} kazanır";
    WinsBy: "{0} wins by {1}", "{0} {1} farkla kazanır";
    WinsByRange: "{0} wins by {1} to {2}", "{0} {1} ile {2} arasında farkla kazanır";
    WinsInOne: "{0} wins in 1 ply", "{0} 1 yarım hamlede kazanır";
    WinsIn: "{0} wins in {1} plies", "{0} {1} yarım hamlede kazanır";
    WinsWithin: "{0} wins in {1} plies at most", "{0} en çok {1} yarım hamlede kazanır";
    ADraw: "a draw", "berabere";
    Unknown: "unknown", "bilinmiyor";
    UnknownLead: "unknown; {0}'s final lead is from {1} to {2}", "bilinmiyor; {0} için son fark {1} ile {2} arasında";
    DoesNotLose: "unknown; {0} does not lose", "bilinmiyor; {0} kaybetmez";
    RanOutOfTime: "out of time", "süre doldu";
    RanOutOfMemory: "out of memory", "bellek yetmedi";
    MovesThatKeep: "Moves proved to keep that: {0}", "Bunu koruduğu kanıtlanan hamleler: {0}";
    BestLine: "Best line: {0}", "En iyi devam yolu: {0}";
    AllMovesHint: "--all-moves proves the value of every move.", "--all-moves her hamlenin değerini kanıtlar.";

    LongInput: "the line is too long", "satır çok uzun";
}
