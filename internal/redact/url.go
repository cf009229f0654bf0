package redact

import (
	"net/url"
	"strings"
)

// URL returns the scheme and host of a proxy, CDP or database URL. Vendors put
// credentials in the userinfo, the path and the query, so all three go. Where
// it is unclear which part is the host, "…" stands for it.
func URL(raw string) string {
	if raw == "" {
		return ""
	}
	prefix, rest := "", raw
	if scheme, after, ok := strings.Cut(raw, "://"); ok && !strings.ContainsAny(scheme, ":@/?= ") {
		prefix, rest = Printable(scheme)+"://", after
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		if strings.Contains(rest[end:], "@") {
			return prefix + ellipsis // perhaps a password with an unescaped "/" in it
		}
		rest = rest[:end]
	}
	host := rest[strings.LastIndex(rest, "@")+1:]
	if _, err := url.Parse("//" + host); err != nil || strings.ContainsAny(host, "=;&") {
		return prefix + ellipsis
	}
	return prefix + Printable(host)
}
