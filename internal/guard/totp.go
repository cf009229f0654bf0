package guard

import (
	"errors"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// minSeed is the length in base32 of the shortest seed in common use, 80 bits.
const minSeed = 16

// errSeed never quotes the library's error, which can hold the seed.
var errSeed = errors.New("a TOTP seed must be at least 16 characters of base32, or an otpauth://totp/ URL that holds one")

// seed makes one-time codes.
type seed struct {
	key     string
	options totp.ValidateOpts
}

// parseSeed returns nil for an ordinary secret. A seed is an otpauth URL, or has
// a name that ends in "bu_2fa_code" (Anchor's mark), "totp_seed" or "totp". The
// last may also be a ready code.
func parseSeed(name, text string) (*seed, error) {
	name = strings.ToLower(name)
	s := &seed{key: text, options: totp.ValidateOpts{Digits: otp.DigitsSix}}
	switch {
	case strings.HasPrefix(text, "otpauth://"):
		key, err := otp.NewKeyFromURL(text)
		if err != nil || key.Type() != "totp" {
			return nil, errSeed
		}
		s = &seed{key.Secret(), totp.ValidateOpts{
			Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm(), Encoder: key.Encoder(),
		}}
	case strings.HasSuffix(name, "bu_2fa_code"), strings.HasSuffix(name, "totp_seed"):
	case strings.HasSuffix(name, "totp") && len(text) >= minSeed:
	default:
		return nil, nil
	}
	s.key = strings.Join(strings.Fields(strings.ReplaceAll(s.key, "-", " ")), "")
	// MD5's digest is too short for the offsets that RFC 4226 reads it at.
	if len(s.key) < minSeed || s.options.Algorithm == otp.AlgorithmMD5 || s.options.Digits < 1 || s.options.Digits > 10 {
		return nil, errSeed
	}
	if _, err := s.code(time.Now()); err != nil {
		return nil, errSeed
	}
	return s, nil
}

func (s *seed) code(now time.Time) (string, error) {
	return totp.GenerateCodeCustom(s.key, now, s.options)
}
