package cloud

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/coder/websocket"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// client follows no redirect, which would take a key to another host.
var client = &http.Client{
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// refusal is an HTTP answer other than the one hoped for.
type refusal struct {
	status int
	says   string
}

func (r *refusal) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("it answered %d %s: %s", r.status, http.StatusText(r.status), r.says), ": ")
}

func refused(response *http.Response) *refusal {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1000)) // the status is enough without it
	var says string
	if !strings.Contains(response.Header.Get("Content-Type"), "html") || strings.Contains(string(body), hostRefusal) {
		says = page.Clip(redact.Printable(strings.Join(strings.Fields(string(body)), " ")), 300)
	}
	return &refusal{response.StatusCode, says}
}

func hasStatus(err error, statuses ...int) bool {
	var r *refusal
	for _, status := range statuses {
		if errors.As(err, &r) && r.status == status {
			return true
		}
	}
	return false
}

// withoutURL takes the URL, and so its credentials, out of an HTTP client's error.
func withoutURL(err error) error {
	if quoting := (*url.Error)(nil); errors.As(err, &quoting) {
		return quoting.Err
	}
	return err
}

// parseEndpoint reads a ws, wss, http or https URL, a host and port, or a port on this machine.
func parseEndpoint(raw string) (*url.URL, error) {
	raw = strings.TrimSpace(raw)
	if _, err := strconv.ParseUint(strings.TrimPrefix(raw, ":"), 10, 16); err == nil {
		raw = "127.0.0.1:" + strings.TrimPrefix(raw, ":")
	}
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	address, err := url.Parse(raw)
	switch {
	case err != nil || address.Hostname() == "" || otherScheme[address.Scheme] == "":
		return nil, fmt.Errorf("%s is no CDP endpoint; give a port such as 9222, or a ws, wss, http or https URL", redact.URL(raw))
	case strings.Contains(address.Path, "/devtools/page/"):
		return nil, fmt.Errorf("that URL is one tab's; give the browser's, such as http://%s", address.Host)
	case strings.HasSuffix(address.Path, "/playwright"):
		return nil, errors.New("that URL speaks Playwright's own protocol and not CDP; use the provider's Puppeteer or CDP URL")
	}
	// As a browser would, escape what a person has pasted unescaped.
	address.RawQuery = strings.NewReplacer(" ", "%20", `"`, "%22").Replace(address.RawQuery)
	return address, nil
}

var otherScheme = map[string]string{"http": "ws", "https": "wss", "ws": "http", "wss": "https"}

// hostRefusal is what Chrome says when it is called by a name, as in a container network.
const hostRefusal = "Host header is specified"

// entrance is where a browser listens.
type entrance struct {
	url    url.URL
	header http.Header
	// host stands in for the URL's in the Host header.
	host string
}

// connect opens a browser's socket. A ws URL is dialled as it is; an http URL is asked where the socket is.
func connect(ctx context.Context, address *url.URL, header http.Header) (*websocket.Conn, error) {
	e := entrance{url: *address, header: http.Header{}}
	for name, values := range header {
		e.header[http.CanonicalHeaderKey(name)] = values
	}
	if user := address.User; user != nil {
		password, _ := user.Password()
		e.header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
		e.url.User = nil
	}
	ws, err := e.open(ctx)
	if r := (*refusal)(nil); errors.As(err, &r) && strings.Contains(r.says, hostRefusal) {
		e.host = "localhost"
		ws, err = e.open(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", redact.URL(address.String()), err)
	}
	return ws, nil
}

func (e entrance) open(ctx context.Context) (*websocket.Conn, error) {
	if strings.HasPrefix(e.url.Scheme, "ws") {
		ws, err := e.dial(ctx)
		if !hasStatus(err, http.StatusNotFound) || strings.Trim(e.url.Path, "/") != "" || e.url.RawQuery != "" {
			return ws, err
		}
		e.url.Scheme = otherScheme[e.url.Scheme] // a bare ws://host:port, at which Chrome has no socket
	}
	if err := e.discover(ctx); err != nil {
		return nil, err
	}
	return e.dial(ctx)
}

func (e entrance) dial(ctx context.Context) (*websocket.Conn, error) {
	//nolint:bodyclose // Dial closes it
	ws, response, err := websocket.Dial(ctx, e.url.String(), &websocket.DialOptions{HTTPClient: client, HTTPHeader: e.header, Host: e.host})
	if err != nil && response != nil && response.StatusCode != http.StatusSwitchingProtocols {
		return nil, refused(response)
	}
	return ws, withoutURL(err)
}

// discover turns an http endpoint into its ws one.
func (e *entrance) discover(ctx context.Context) error {
	root := e.url
	root.Path, root.RawPath = strings.TrimSuffix(strings.TrimSuffix(root.Path, "/"), "/json/version"), ""
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, root.JoinPath("/json/version").String(), nil)
	if err != nil {
		return withoutURL(err)
	}
	request.Header, request.Host = e.header, e.host
	var version struct{ WebSocketDebuggerURL string }
	err = fetchJSON(request, &version)
	if hasStatus(err, http.StatusNotFound) {
		// Debugging that is turned on at chrome://inspect serves the socket alone.
		e.url = *root.JoinPath("/devtools/browser")
		e.url.Scheme = otherScheme[root.Scheme]
		return nil
	}
	if err != nil {
		return err
	}
	found, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || !strings.HasPrefix(found.Scheme, "ws") {
		return errors.New("it names no webSocketDebuggerUrl, so it is no browser's debugging port")
	}
	// Behind a port mapping or a proxy, a browser knows only its own side's address.
	if isOwnSide(found.Hostname()) || found.Hostname() == root.Hostname() {
		if !strings.HasPrefix(found.Path, root.Path) {
			found.Path = root.Path + found.Path
		}
		if isOwnSide(found.Hostname()) || found.Port() == "" || root.Scheme == "https" {
			found.Scheme, found.Host = otherScheme[root.Scheme], root.Host
		}
		if found.RawQuery == "" {
			found.RawQuery = root.RawQuery
		}
	} else {
		e.header, e.host = nil, "" // they are for the host that the user named
	}
	e.url = *found
	return nil
}

func isOwnSide(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && (address.IsLoopback() || address.IsUnspecified()))
}

// fetchJSON makes a request, and decodes the answer unless into is nil.
func fetchJSON(request *http.Request, into any) error {
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		return refused(response)
	}
	if into != nil && json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(into) != nil {
		return errors.New("its answer is not the JSON that was expected")
	}
	return nil
}
