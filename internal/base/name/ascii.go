package name

import "unicode/utf8"

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// HasDigit reports whether text holds an ASCII digit.
func HasDigit(text string) bool { return IndexDigit(text) >= 0 }

// IndexDigit returns the offset of the first ASCII digit in text, or -1.
func IndexDigit(text string) int {
	for i := range len(text) {
		if IsDigit(text[i]) {
			return i
		}
	}
	return -1
}

// DigitsEnd returns the offset past the run of digits that starts at i.
func DigitsEnd(text string, i int) int {
	for i < len(text) && IsDigit(text[i]) {
		i++
	}
	return i
}
