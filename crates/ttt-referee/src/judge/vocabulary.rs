//! The words in which programs announce a result, in the most common languages.
//!
//! Each list has spaces between its entries. An entry that ends in `*` matches any word that begins
//! with it. Chinese, Japanese and Korean entries match anywhere in a word.

pub struct Vocabulary {
    pub winning: &'static str,
    pub losing: &'static str,
    pub drawing: &'static str,
    /// What the computer calls itself, and what it calls the person. A verb is listed if its form
    /// says who is meant.
    pub me: &'static str,
    pub you: &'static str,
    /// Words that keep a sentence from stating a result, such as `not` and `next`.
    pub hedges: &'static str,
}

pub const ENGLISH: &Vocabulary = &LANGUAGES[0];
pub const PORTUGUESE: &Vocabulary = &LANGUAGES[2];

pub const LANGUAGES: [Vocabulary; 15] = [
    Vocabulary {
        winning: "win wins won winner victory victorious champion",
        losing: "lose loses lost loser loose looses",
        drawing: "draw drawn tie tied stalemate",
        me: "i",
        you: "you human",
        hedges: "not t no never nobody none neither if unless will ll would can could cannot cant \
            should must may might almost nearly next try always some let want hope thought far \
            times games rounds total score scores rate streak starts goes first last previous \
            me my toss coin",
    },
    Vocabulary {
        winning: "gana ganó gano ganado ganador ganadora ganaste ganas gané victoria",
        losing: "pierde perdió perdio perdido perdedor perdiste pierdes perdí",
        drawing: "empate empatado",
        me: "yo he gané perdí",
        you: "tú has ganaste ganas perdiste pierdes",
        hedges: "nadie nunca ningún ninguno si casi próxima siempre partidas",
    },
    Vocabulary {
        winning: "vence venceu vencedor venci ganha ganhou ganhador ganhei vitória vitoria",
        losing: "perdeu perdi derrota",
        drawing: "empatou velha",
        me: "eu venci ganhei perdi",
        you: "você voce",
        hedges: "não nao ninguém ninguem nenhum nunca se quase próxima sempre partidas",
    },
    Vocabulary {
        winning: "gagne gagné gagnez gagner gagnant vainqueur victoire remporte remporté",
        losing: "perd perdu perdez perdant défaite",
        drawing: "nul nulle égalité egalite",
        me: "j je",
        you: "vous tu",
        hedges: "pas personne aucun jamais si presque prochaine toujours parties",
    },
    Vocabulary {
        winning: "gewinnt gewinnst gewinne gewonnen gewinner sieg sieger siegt",
        losing: "verliert verlierst verloren verlierer niederlage",
        drawing: "unentschieden remis",
        me: "ich",
        you: "du sie",
        hedges: "nicht kein keiner keinen niemand nie wenn fast nächste* immer spiele",
    },
    Vocabulary {
        winning: "vince vinto vincitore vittoria",
        losing: "perde perso perdente sconfitta",
        drawing: "pareggio patta parità",
        me: "io ho",
        you: "hai",
        hedges: "non nessuno nessun mai se quasi prossima sempre partite",
    },
    Vocabulary {
        winning: "побед* побеждает выигр*",
        losing: "проигр* поражение",
        drawing: "ничья ничьей ничьёй",
        me: "я",
        you: "вы ты",
        hedges: "не нет никто никогда если почти следующ* всегда побед",
    },
    Vocabulary {
        winning: "赢 贏 获胜 獲勝 胜利 勝利 胜出 胜者 勝者 勝ち 勝っ",
        losing: "输了 輸了 失败 失敗 落败 負け 敗北",
        drawing: "平局 和局 平手 引き分け",
        me: "我 私",
        you: "你 您 あなた",
        hedges: "不 没 沒 无 無 如果 下次 ない ません なし",
    },
    Vocabulary {
        winning: "승리 승자 우승 이겼",
        losing: "패배 졌습 졌어",
        drawing: "무승부 비겼",
        me: "제가 내가",
        you: "당신",
        hedges: "없 않 못",
    },
    Vocabulary {
        winning: "जीत* विजेता",
        losing: "हार*",
        drawing: "बराबरी ड्रॉ टाई",
        me: "मैं",
        you: "आप तुम",
        hedges: "नहीं अगर",
    },
    Vocabulary {
        winning: "فاز فازت فزت فائز الفائز يفوز فوز ربح الرابح",
        losing: "خسر خسرت خاسر الخاسر",
        drawing: "تعادل",
        me: "أنا",
        you: "أنت",
        hedges: "لا لم لن إذا",
    },
    Vocabulary {
        winning: "kazandı* kazandi* kazanan",
        losing: "kaybetti* kaybeden",
        drawing: "berabere beraberlik",
        me: "ben",
        you: "sen siz",
        hedges: "yok kimse değil",
    },
    Vocabulary {
        winning: "menang pemenang*",
        losing: "kalah",
        drawing: "seri imbang",
        me: "saya aku",
        you: "anda kamu",
        hedges: "tidak tak belum jika",
    },
    Vocabulary {
        winning: "thắng",
        losing: "thua",
        drawing: "hòa hoà",
        me: "tôi",
        you: "bạn",
        hedges: "không chưa nếu",
    },
    Vocabulary {
        winning: "wygr* zwycię* wint winnaar",
        losing: "przegr* verliest",
        drawing: "gelijkspel",
        me: "ja ik",
        you: "ty jij je",
        hedges: "nie nikt brak niet geen niemand",
    },
];

/// What the computer is called.
pub const COMPUTER: &str = "computer ai cpu bot computador computadora ordenador máquina maquina \
    ia ordinateur компьютер бот 电脑 電腦 コンピュータ 컴퓨터 कंप्यूटर الكمبيوتر bilgisayar komputer máy";

/// The player who is named after one of these is the one that the result is not about.
pub const AGAINST: &str = "against over versus vs contra contre contro gegen tegen против melawan";

/// A program that ends with one of these may have caught an error of its own.
pub const FAILURE: &str = "error exception fatal erreur fehler erro errore ошибка 错误";

/// English words that change nothing in a statement of the result.
pub const FILLER: &str = "a an the this it its s is are was has have game match round over player \
    congratulations congrats sorry hooray yay ends ended in result again";

/// The words of a text, in lower case. A change of script ends a word, so `Player1` is two.
pub fn words_of(text: &str) -> Vec<String> {
    let characters: Vec<_> = text.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|&one, &other| script_of(one) == script_of(other));
    runs.filter(|run| script_of(run[0]) != Script::Other).map(String::from_iter).collect()
}

/// Whether a word is in one of these lists.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| match entry.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None if entry.starts_with(|first| script_of(first) == Script::Unspaced) => {
            word.contains(entry)
        }
        None => word == entry,
    })
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

#[derive(PartialEq, Eq)]
enum Script {
    Digits,
    Letters,
    /// Chinese, Japanese or Korean, in which a word runs on into the next.
    Unspaced,
    Other,
}

fn script_of(character: char) -> Script {
    match character {
        '0'..='9' => Script::Digits,
        // Some of Hindi's signs are not counted as letters, although they stand inside words.
        '\u{900}'..='\u{963}' => Script::Letters,
        _ if !character.is_alphabetic() => Script::Other,
        '\u{2e80}'.. => Script::Unspaced,
        _ => Script::Letters,
    }
}
