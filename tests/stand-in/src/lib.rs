//! A stand-in for the adb daemon of a phone.
