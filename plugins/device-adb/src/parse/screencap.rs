//! The raw output of `screencap`.

use seedwalk_sdk::Screenshot;

const RGBA: u32 = 1;
const RGBX: u32 = 2;
const RGB_565: u32 = 4;
const BGRA: u32 = 5;

/// `None` for anything else, such as the nothing that a secure window gives.
pub fn screenshot(mut bytes: Vec<u8>) -> Option<Screenshot> {
    let word = |index: usize| Some(u32::from_le_bytes(*bytes.get(index * 4..)?.first_chunk()?));
    let (width, height, format) = (word(0)?, word(1)?, word(2)?);
    let length = (width as usize).checked_mul(height as usize)?.checked_mul(if format == RGB_565 { 2 } else { 4 })?;
    // Later versions add the colour space to the header.
    let header = bytes.len().checked_sub(length).filter(|header| [12, 16].contains(header))?;
    bytes.drain(..header);
    match format {
        RGBA | RGBX => {}
        BGRA => bytes.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2)),
        RGB_565 => {
            let widen = |pixel: u16| [(pixel >> 8) as u8 & 0xf8, (pixel >> 3) as u8 & 0xfc, (pixel << 3) as u8, 0xff];
            bytes = bytes.as_chunks().0.iter().flat_map(|pixel| widen(u16::from_le_bytes(*pixel))).collect();
        }
        _ => return None,
    }
    Screenshot::new(width, height, bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_headers_and_each_format_give_the_same_pixel() {
        let read = |header: &[u32], pixel: &[u8]| {
            let bytes = header.iter().flat_map(|word| word.to_le_bytes()).chain(pixel.iter().copied());
            screenshot(bytes.collect()).map(|picture| picture.rgba()[..3].to_vec())
        };
        let red = Some(vec![0xf8, 0, 0]);
        assert_eq!(read(&[1, 1, RGBA], &[0xf8, 0, 0, 0xff]), red);
        assert_eq!(read(&[1, 1, BGRA, 1], &[0, 0, 0xf8, 0xff]), red);
        assert_eq!(read(&[1, 1, RGB_565], &[0, 0xf8]), red);
        assert_eq!(read(&[2, 1, RGBA], &[0xf8, 0, 0, 0xff]), None);
    }
}
