use std::{fmt, ops::Range};

use crate::{
    Error, LatLon, Result,
    interner::{Interner, Numbering},
    text::{Rules, Word, Words, hash, is_mark, is_unspaced},
};

/// Keeps every index within 32 bits. A corpus this large would need over 20 GB to train.
const MAX_TOKENS: usize = 1 << 30;
/// Far longer than any post; a book pasted into one row would otherwise outweigh thousands.
const MAX_POST_BYTES: usize = 1 << 24;

/// What training needs beyond the corpus itself, at least.
const TRAINING_BYTES_PER_TOKEN: usize = 12;
const TRAINING_BYTES_PER_POST: usize = 32;

/// A geotagged post.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    /// What was written, in any script.
    pub text: String,
    /// Where it was written.
    pub location: LatLon,
    /// Anything that is the same for all of one person's posts. It is never stored in a model.
    pub author: Option<String>,
}

/// Posts gathered for training, one at a time. It keeps about four bytes a word, and no post's text.
///
/// ```
/// let mut corpus = geolect::Corpus::new();
/// corpus.push("Sunset on the pier", geolect::LatLon::new(50.8159, -0.1372)?, Some("author 1"))?;
/// assert_eq!(corpus.len(), 1);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Corpus {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) tokens: Vec<CorpusToken>,
    pub(crate) posts: Vec<StoredPost>,
    /// Author numbers by the hash of the name, in order of appearance.
    authors: Numbering,
}

/// One post of a [`Corpus`].
#[derive(Clone, Copy)]
pub(crate) struct StoredPost {
    pub location: LatLon,
    /// [`Self::NO_AUTHOR`] until cleaning infers one.
    pub author: u32,
    first_token: u32,
    token_count: u32,
    /// Whether it starts with `RT @`, and so has another person's words.
    pub is_retweet: bool,
    /// 0 until cleaning finds the regions.
    pub region: u16,
}

impl StoredPost {
    pub const NO_AUTHOR: u32 = u32::MAX;

    /// Its place in [`Corpus::tokens`].
    pub fn tokens(&self) -> Range<usize> {
        self.first_token as usize..(self.first_token + self.token_count) as usize
    }
}

/// One use of a word: its number in the [`Vocabulary`], and how it was written.
#[derive(Clone, Copy)]
pub(crate) struct CorpusToken(u32);

impl CorpusToken {
    const CAPITALISED: u32 = 1;
    const HASHTAG: u32 = 2;
    /// Two bits say which of [`Self::MARKS`] came before the word.
    const MARK_AT: u32 = 2;
    const WORD_AT: u32 = 4;
    /// Each stands for the punctuation that parts words as it does.
    const MARKS: [&str; 4] = [" ", ", ", ". ", " / "];
    const MAX_WORDS: usize = 1 << (u32::BITS - Self::WORD_AT);

    pub fn word(self) -> usize {
        (self.0 >> Self::WORD_AT) as usize
    }

    fn with_word(self, word: u32) -> Self {
        Self((word << Self::WORD_AT) | (self.0 % (1 << Self::WORD_AT)))
    }

    pub fn is_hashtag(self) -> bool {
        self.0 & Self::HASHTAG != 0
    }

    pub fn is_capitalised(self) -> bool {
        self.0 & Self::CAPITALISED != 0
    }

    /// The place in [`Self::MARKS`] of what stands for `mark`.
    fn class_of(mark: &str) -> u32 {
        match mark {
            "'" | "-" | "&" => 0,
            "," | "(" => 1,
            "." | "!" | "?" | ":" => 2,
            _ => 3,
        }
    }
}

/// The distinct words of a corpus, numbered in order of appearance.
#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    words: Interner,
    keys: Vec<u64>,
}

impl Vocabulary {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The key that [`Word::key`] gives the word in a query.
    pub fn key(&self, word: usize) -> u64 {
        self.keys[word]
    }

    pub fn text(&self, word: usize) -> &str {
        self.words.text(word)
    }

    #[inline(always)]
    fn number<'a>(&mut self, key: u64, text: impl FnOnce() -> &'a str) -> u32 {
        self.words.number(key, || {
            self.keys.push(key);
            text()
        })
    }

    #[inline(always)]
    fn token(&mut self, word: Word<'_>, post: &str) -> CorpusToken {
        let written = CorpusToken(
            (u32::from(word.hashtag) * CorpusToken::HASHTAG)
                | (u32::from(word.capitalised) * CorpusToken::CAPITALISED),
        );
        written.with_word(self.number(word.key(), || word.as_written(post)))
    }
}

impl Corpus {
    /// An empty corpus.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a post. An empty `author` counts as none.
    ///
    /// # Errors
    /// [`Error::LimitExceeded`] for a text over 16 MiB, or past 2³⁰ words or posts in all, and
    /// [`Error::OutOfMemory`] if it cannot grow. The corpus then still holds the earlier posts.
    pub fn push(&mut self, text: &str, location: LatLon, author: Option<&str>) -> Result<()> {
        Error::check_limit("bytes in a post", text.len(), MAX_POST_BYTES)?;
        Error::check_limit("posts", self.posts.len() + 1, MAX_TOKENS)?;
        // A word or a mark takes a byte or more.
        Error::check_limit(
            "distinct words",
            self.vocabulary.len() + text.len(),
            CorpusToken::MAX_WORDS,
        )?;
        self.tokens
            .try_reserve(text.len())
            .and(self.posts.try_reserve(1))
            .map_err(|_| self.outgrown())?;
        let first_token = self.tokens.len();
        let words = Words::with_marks(Rules::CURRENT, text);
        self.tokens.extend(words.iter().map(|word| self.vocabulary.token(word, text)));
        Error::check_limit("words", self.tokens.len(), MAX_TOKENS)
            .inspect_err(|_| self.tokens.truncate(first_token))?;

        let author = author
            .filter(|name| !name.is_empty())
            .map_or(StoredPost::NO_AUTHOR, |name| self.authors.number(hash(name.as_bytes())));
        self.posts.push(StoredPost {
            location,
            author,
            region: 0,
            first_token: first_token as u32,
            token_count: (self.tokens.len() - first_token) as u32,
            is_retweet: text
                .trim_start()
                .get(..4)
                .is_some_and(|start| start.eq_ignore_ascii_case("RT @")),
        });
        Ok(())
    }

    /// The number of posts added.
    pub fn len(&self) -> usize {
        self.posts.len()
    }

    /// Whether no post has been added.
    pub fn is_empty(&self) -> bool {
        self.posts.is_empty()
    }

    /// Asks for the memory that training will need, and gives it back, so that a system which would
    /// refuse it does so now and not by ending the process later.
    pub(crate) fn check_memory(&self) -> Result<()> {
        let bytes = (self.tokens.len().saturating_mul(TRAINING_BYTES_PER_TOKEN))
            .saturating_add(self.len().saturating_mul(TRAINING_BYTES_PER_POST));
        let mut room = Vec::<u8>::new();
        let reserved = room.try_reserve_exact(bytes);
        // An allocation that is never used may be optimised away.
        std::hint::black_box(room);
        reserved.map_err(|_| self.outgrown())
    }

    fn outgrown(&self) -> Error {
        Error::OutOfMemory(format!("{} posts; train on a sample of them", self.len()))
    }

    /// Some of the posts, in the order given, with only the words that they use.
    pub(crate) fn subset(&self, chosen: &[u32]) -> Self {
        let (mut subset, mut numbers) = (Self::new(), vec![u32::MAX; self.vocabulary.len()]);
        for post in chosen.iter().map(|&post| &self.posts[post as usize]) {
            subset.posts.push(StoredPost { first_token: subset.tokens.len() as u32, ..*post });
            subset.tokens.extend(self.tokens_of(post).iter().map(|&token| {
                let word = token.word();
                if numbers[word] == u32::MAX {
                    numbers[word] = subset
                        .vocabulary
                        .number(self.vocabulary.key(word), || self.vocabulary.text(word));
                }
                token.with_word(numbers[word])
            }));
        }
        subset
    }

    /// A text with the post's words, capitals and breaks, for what must read it as a query does.
    pub(crate) fn text(&self, post: &StoredPost) -> String {
        let (mut text, mut after_unspaced) = (String::new(), false);
        for &token in self.tokens_of(post) {
            let (word, mark) =
                (self.vocabulary.text(token.word()), (token.0 >> CorpusToken::MARK_AT) % 4);
            let is_joined = std::mem::replace(&mut after_unspaced, is_unspaced(word))
                && is_unspaced(word)
                && mark == 0;
            text +=
                if text.is_empty() || is_joined { "" } else { CorpusToken::MARKS[mark as usize] };
            text += if token.is_hashtag() { "#" } else { "" };
            let start = text.len() + usize::from(word.starts_with('@'));
            text += word;
            if let Some(first) = text.get_mut(start..=start).filter(|_| token.is_capitalised()) {
                first.make_ascii_uppercase();
            }
        }
        text
    }

    /// Removes links and punctuation from the posts, and notes them on the next word. They stay in the
    /// vocabulary, unused.
    pub(crate) fn drop_marks(&mut self) {
        let words = (0..self.vocabulary.len()).map(|word| self.vocabulary.text(word));
        let marks: Vec<_> = words
            .map(|word| is_mark(word.as_bytes()).then(|| CorpusToken::class_of(word) as u8))
            .collect();
        let mut kept = 0;
        for post in &mut self.posts {
            let (first, mut before) = (kept, 0);
            for at in post.tokens() {
                let (token, mark) = (self.tokens[at], marks[self.tokens[at].word()]);
                self.tokens[kept] =
                    CorpusToken(token.0 | u32::from(before) << CorpusToken::MARK_AT);
                kept += usize::from(mark.is_none());
                before = mark.map_or(0, |mark| mark.max(before));
            }
            (post.first_token, post.token_count) = (first as u32, (kept - first) as u32);
        }
        self.tokens.truncate(kept);
    }

    /// Moves the tokens too, so that a pass over the posts reads them in order, and frees what only
    /// [`Self::push`] needs.
    pub(crate) fn sort_by_author(&mut self) {
        self.authors = Numbering::default();
        self.vocabulary.words.close();
        self.posts.sort_by_key(|post| post.author);
        let mut tokens =
            Vec::with_capacity(self.posts.iter().map(|post| post.tokens().len()).sum());
        for post in &mut self.posts {
            let first = tokens.len() as u32;
            tokens.extend_from_slice(&self.tokens[post.tokens()]);
            post.first_token = first;
        }
        self.tokens = tokens;
    }

    pub(crate) fn tokens_of(&self, post: &StoredPost) -> &[CorpusToken] {
        &self.tokens[post.tokens()]
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Corpus").field("posts", &self.len()).finish_non_exhaustive()
    }
}
