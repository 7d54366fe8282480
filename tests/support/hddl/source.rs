//! HDDL text as nested lists, in lower case. It is taken to be well formed.

/// A word, or a list if the word is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Term {
    pub(super) word: String,
    pub(super) items: Vec<Term>,
}

static NOTHING: Term = Term { word: String::new(), items: Vec::new() };

impl Term {
    /// The sections of all the definitions in a text, as one list.
    pub(super) fn read(text: &str) -> Self {
        let lines = Vec::from_iter(text.lines().filter_map(|line| line.split(';').next()));
        let text = lines.join(" ").to_lowercase().replace('(', " ( ").replace(')', " ) ");
        let mut open = vec![Self::default()];
        for word in text.split_whitespace() {
            let term = match word {
                "(" => {
                    open.push(Self::default());
                    continue;
                }
                ")" => open.pop().unwrap(),
                _ => Self { word: word.into(), items: vec![] },
            };
            open.last_mut().unwrap().items.push(term);
        }
        let items = open.remove(0).items.into_iter().flat_map(|define| define.items).collect();
        Self { word: String::new(), items }
    }

    pub(super) fn head(&self) -> &str {
        self.items.first().map_or("", |head| &head.word)
    }

    pub(super) fn rest(&self) -> &[Self] {
        self.items.get(1..).unwrap_or_default()
    }

    pub(super) fn sections(&self, keyword: &str) -> impl Iterator<Item = &Self> {
        self.items.iter().filter(move |section| section.head() == keyword)
    }

    pub(super) fn named(&self, keyword: &str, name: &str) -> Option<&Self> {
        self.sections(keyword).find(|section| section.items[1].word == name)
    }

    /// What follows any of these keys, or an empty list.
    pub(super) fn field(&self, keys: &[&str]) -> &Self {
        let key = self.items.iter().position(|item| keys.contains(&&*item.word));
        key.map_or(&NOTHING, |key| &self.items[key + 1])
    }

    pub(super) fn conjuncts(&self) -> &[Self] {
        if self.head() == "and" || self.items.is_empty() {
            self.rest()
        } else {
            std::slice::from_ref(self)
        }
    }
}

/// Each name of `a b - type c` with its type.
pub(super) fn typed(items: &[Term]) -> Vec<(&str, &str)> {
    let Some(dash) = items.iter().position(|item| item.word == "-") else {
        return items.iter().map(|item| (&*item.word, "object")).collect();
    };
    let first = items[..dash].iter().map(|item| (&*item.word, &*items[dash + 1].word));
    first.chain(typed(&items[dash + 2..])).collect()
}
