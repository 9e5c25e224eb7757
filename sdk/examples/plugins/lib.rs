//! A worked example of each kind of plugin. `seedwalk plugin new` copies one, with the profile beside it.

mod detector;
mod device;
mod input;
mod output;
mod reward;
mod seed;
mod selector;
mod state;

seedwalk_sdk::export!(
    seedwalk_sdk::Library::new()
        .seed::<seed::KnownLinks>()
        .device::<device::Pretend>()
        .state::<state::SameIds>()
        .reward::<reward::NewCode>()
        .selector::<selector::LeastTried>()
        .input::<input::ByName>()
        .detector::<detector::ForbiddenText>()
        .output::<output::PageList>()
);
