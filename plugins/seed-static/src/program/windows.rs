//! Finds the composables that open a dialog or a popup. A device follows the same rules on the stack.

use super::scan::Users;
use super::{ClassId, MethodId, Owner, Program, Traits, is_renamed};

/// How many types of parameter a renamed composable shares with the one that makes the window, if it only wraps it:
/// the composer, and two of what to do on dismissal, the properties and the content.
const SHARED_TYPES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opens {
    Nothing,
    /// It is a library's dialog.
    Dialog,
    /// It is a library's menu or popup.
    Popup,
    /// It calls one of those among other things.
    Indirectly,
}

impl Program<'_> {
    pub(super) fn mark_windows(&mut self, users: &Users) {
        let mut pending = Vec::new();
        for class in self.class_ids() {
            if self[class].is(Traits::COMPOSE_WINDOW) {
                let opens = if self[class].is(Traits::DIALOG) { Opens::Dialog } else { Opens::Popup };
                pending.extend(users.makers(class).map(|maker| (maker, opens, maker)));
            }
            if self[class].owner == Owner::Toolkit && self[class].descriptor.starts_with("Landroidx/compose/") {
                pending.extend(self[class].methods.iter().filter_map(|&id| Some((id, by_name(self.name(id))?, id))));
            }
        }
        while let Some((method, opens, maker)) = pending.pop() {
            let is_composable = self.prototype(method).parameters.iter().any(|&ty| self[ty].is(Traits::COMPOSER));
            let is_new = self[method].opens == Opens::Nothing
                || (self[method].opens == Opens::Indirectly && opens != Opens::Indirectly);
            if is_composable && is_new {
                self.methods[method.0 as usize].opens = opens;
                pending.extend(
                    users.callers(method).map(|caller| {
                        (caller, if self.wraps(caller, maker) { opens } else { Opens::Indirectly }, maker)
                    }),
                );
            }
        }
    }

    /// Marks the composables that make a state, and so may decide whether the content that they are given shows.
    pub(super) fn mark_state_holders(&mut self, users: &Users) {
        for id in (0..self.methods.len() as u32).map(MethodId) {
            if self[id].is_static() && self[self.prototype(id).returns].is(Traits::STATE) {
                users.callers(id).for_each(|caller| self.methods[caller.0 as usize].makes_state = true);
            }
        }
    }

    /// Whether a composable is part of a library's dialog, and so cannot name it.
    fn wraps(&self, composable: MethodId, maker: MethodId) -> bool {
        let mut shared: Vec<ClassId> = self.prototype(composable).parameters.clone();
        shared.retain(|ty| self[*ty].is_reference() && self.prototype(maker).parameters.contains(ty));
        shared.sort_unstable();
        shared.dedup();
        let passes_on = shared.len() >= SHARED_TYPES;
        if is_renamed(self.name(composable)) { passes_on } else { passes_on && !self[self[composable].class].is_own }
    }
}

/// Kotlin may append a hash to a name.
fn by_name(name: &str) -> Option<Opens> {
    match name.split(['-', '$']).next()? {
        "Dialog" | "AlertDialog" | "BasicAlertDialog" | "DatePickerDialog" | "TimePickerDialog"
        | "ModalBottomSheet" => Some(Opens::Dialog),
        "Popup" | "DropdownMenu" | "ExposedDropdownMenu" => Some(Opens::Popup),
        _ => None,
    }
}
