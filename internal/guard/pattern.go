package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// pattern matches web origins. An empty part matches anything.
//
//	shop.example              that host and www., on any scheme and port
//	*.shop.example            that host and all below it
//	https://*.shop.example    the same, on HTTPS and its default port
//	localhost:8080            that port only; https://shop.example:* is any
//	*                         everywhere
type pattern struct {
	scheme, host, port string
	subdomains         bool
}

type patterns []pattern

func parsePatterns(texts []string) (patterns, error) {
	parsed := make(patterns, len(texts))
	for i, text := range texts {
		if strings.Contains(text, "@") {
			return nil, errors.New("must not hold a user name or password")
		}
		var err error
		if parsed[i], err = parsePattern(text); err != nil {
			return nil, fmt.Errorf("%q %w; write it like shop.example, *.shop.example or https://shop.example:8443", text, err)
		}
	}
	return parsed, nil
}

func parsePattern(text string) (pattern, error) {
	var p pattern
	text = strings.TrimSpace(text)
	if scheme, rest, ok := strings.Cut(text, "://"); ok {
		p.scheme, text = strings.ToLower(scheme), rest
		if p.port = defaultPorts[p.scheme]; p.port == "" {
			return pattern{}, errors.New("has a scheme other than http or https")
		}
	}
	text = strings.TrimSuffix(text, "/")
	if strings.ContainsAny(text, "/?#") {
		return pattern{}, errors.New("has a path or query")
	}
	host, port := splitPort(text)
	if port == "*" {
		p.port = ""
	} else if host != text {
		if p.port = canonicalPort(port); p.port == "" {
			return pattern{}, errors.New("has an invalid port")
		}
	}
	if host == "*" {
		return p, nil
	}
	host, p.subdomains = strings.CutPrefix(host, "*.")
	if p.host = canonicalHost(host); p.host == "" || p.subdomains && isAddress(p.host) {
		return pattern{}, errors.New("has an invalid host")
	}
	if suffix, icann := publicsuffix.PublicSuffix(p.host); p.subdomains && icann && suffix == p.host {
		return pattern{}, errors.New("covers a whole public suffix")
	}
	return p, nil
}

func (p pattern) match(l location) bool {
	if !l.web() || p.scheme != "" && p.scheme != l.scheme || p.port != "" && p.port != l.port {
		return false
	}
	return p.host == "" || l.host == p.host || l.host == "www."+p.host ||
		p.subdomains && strings.HasSuffix(l.host, "."+p.host)
}

func (ps patterns) match(l location) bool {
	return slices.ContainsFunc(ps, func(p pattern) bool { return p.match(l) })
}

// name reports whether a pattern names l's host itself, with no wildcard.
func (ps patterns) name(l location) bool {
	return slices.ContainsFunc(ps, func(p pattern) bool { return p.host == l.host && p.match(l) })
}
