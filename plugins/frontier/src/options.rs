//! A switch for each of the selector's mechanisms.

seedwalk_sdk::options! {
    /// Options of [`Frontier`](crate::Frontier).
    pub struct FrontierOptions {
        /// Whether it travels to promising actions on other screens.
        travel: bool = true,
        /// Whether it fills a form before submitting it, and submits a changed one before leaving.
        forms: bool = true,
        /// Whether it reads why a form was refused, and tries again.
        messages: bool = true,
        /// Whether it types the texts that the app compared an entry with.
        comparisons: bool = true,
        /// Whether it submits forms with blank fields, odd values and earlier entries.
        edge_cases: bool = true,
        /// Whether it repeats actions once something has been saved or deleted.
        revisit: bool = true,
        /// Whether it enters the app by links, shares, shortcuts, notifications, widgets and broadcasts.
        doors: bool = true,
        /// Whether it swipes and drags the rows of lists.
        gestures: bool = true,
        /// Whether it starts over, from saved data or a fresh install, when it is locked out or finds nothing new.
        renew: bool = true,
        /// Whether it restores saved data to undo a change of language, or to reach what the present data hides.
        recall: bool = true,
        /// Whether it takes short random walks when it finds nothing new.
        wander: bool = true,
    }
}
