//! The adb device, through a real adb server and a stand-in.
