package guard

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// location is the part of a URL that rules apply to, spelled one way. Only an
// http or https URL with a valid host has a host and a port.
type location struct {
	scheme, host, port string
	// file is the clean path of a local file: URL.
	file string
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// locate reads raw as a browser does. It leaves a web URL's path alone, since
// browsers load many that url.Parse refuses.
func locate(raw string) location {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(raw), ":")
	l := location{scheme: strings.ToLower(scheme)}
	rest = strings.ReplaceAll(rest, `\`, "/")
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	switch l.scheme {
	case "blob":
		if maker := locate(rest); maker.web() {
			return maker
		}
	case "file":
		if u, err := url.Parse("file:" + rest); err == nil && (u.Host == "" || u.Host == "localhost") && u.Path != "" {
			folder, name := path.Split(strings.ReplaceAll(u.Path, `\`, "/"))
			l.file = path.Join(folder, cmp.Or(name, "index.html"))
		}
	case "http", "https":
		authority, _, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
		host, port := splitPort(authority[strings.LastIndex(authority, "@")+1:])
		host, port = canonicalHost(host), canonicalPort(cmp.Or(port, defaultPorts[l.scheme]))
		if host != "" && port != "" {
			l.host, l.port = host, port
		}
	}
	return l
}

func (l location) web() bool { return l.host != "" }

// String returns the origin, which holds no credential or query.
func (l location) String() string {
	if !l.web() {
		return strconv.Quote(l.scheme + ":")
	}
	return l.scheme + "://" + strings.TrimSuffix(net.JoinHostPort(l.host, l.port), ":"+defaultPorts[l.scheme])
}

// sharesSite reports whether other is on l's site, and no less secure. The site
// of a file is its folder.
func (l location) sharesSite(other location) bool {
	if l.file != "" {
		return strings.HasPrefix(other.file, strings.TrimSuffix(path.Dir(l.file), "/")+"/")
	}
	return l.web() && other.web() && site(l.host) == site(other.host) && (l.scheme == "http" || other.scheme == "https")
}

// site returns host's registrable domain, or host itself where it has none.
func site(host string) string {
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && !isAddress(host) {
		return domain
	}
	return host
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func splitPort(authority string) (host, port string) {
	if colon := strings.LastIndex(authority, ":"); colon > strings.LastIndex(authority, "]") {
		return authority[:colon], authority[colon+1:]
	}
	return authority, ""
}

func canonicalPort(port string) string {
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return ""
	}
	return strconv.FormatUint(n, 10)
}

// canonicalHost returns a name in lower-case ASCII, an address in its usual
// form, or "" for anything else.
func canonicalHost(host string) string {
	if inner, ok := strings.CutPrefix(host, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		if addr, err := netip.ParseAddr(inner); err == nil && closed && addr.Is6() && addr.Zone() == "" {
			return addr.Unmap().String()
		}
		return ""
	}
	host, err := url.PathUnescape(host)
	if err != nil || !utf8.ValidString(host) {
		return ""
	}
	host, err = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(host)
	host = strings.TrimSuffix(host, ".")
	if err != nil || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || strings.Contains("."+host+".", "..") {
		return ""
	}
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	if _, numeric := addressPart(last); numeric || strings.Trim(last, "0123456789") == "" {
		return ipv4(labels)
	}
	return host
}

// ipv4 reads an address as the URL standard does: in up to four parts, of which
// the last fills the remaining bytes. It returns "" for an invalid one.
func ipv4(parts []string) string {
	if len(parts) > 4 {
		return ""
	}
	var value uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 8 * (4 - i)
		}
		n, ok := addressPart(part)
		if !ok || n>>bits != 0 {
			return ""
		}
		value = value<<bits | n
	}
	return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}).String()
}

func addressPart(part string) (uint64, bool) {
	base := 10
	if digits, ok := strings.CutPrefix(part, "0x"); ok {
		part, base = "0"+digits, 16
	} else if strings.HasPrefix(part, "0") {
		base = 8
	}
	n, err := strconv.ParseUint(part, base, 64)
	return n, err == nil
}
