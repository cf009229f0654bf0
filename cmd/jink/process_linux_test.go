package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/leftovers"
	"github.com/jink/jink/internal/testsite"
)

// openFolder makes a folder that any user may write in, with a path short enough for Chromium's sockets.
func openFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("", "open")
	if err != nil || os.Chmod(folder, 0o777) != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func TestSignals(t *testing.T) {
	t.Parallel()
	for signal, want := range map[syscall.Signal]struct {
		code   int
		stdout string
	}{
		syscall.SIGINT:  {2, `"reason":"cancelled".*"target":"First".*"target":"Second"`},
		syscall.SIGTERM: {2, `"reason":"interrupted".*"target":"First".*"target":"Second"`},
		syscall.SIGKILL: {-1, "^$"},
	} {
		t.Run(signal.String(), func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": `<a href=/next>First</a>`, "/next": `<form method=post action="/slow?delay=1h"><button>Second</button></form>`})
			temporary := openFolder(t)
			c := command(t, "run", "Click First, then click Second", "--url", site.URL, "--json").with("TMPDIR=" + temporary).start()
			site.WantPosts(t, "")
			if len(leftovers.Processes(temporary)) == 0 {
				t.Error("no browser is running")
			}
			_ = c.Process.Signal(signal)
			c.want(want.code, want.stdout, "")
			leftovers.WantNone(t, temporary)
		})
	}
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	c := command(t, "demo", "--json")
	c.Stdout = full
	c.want(1, "", `(?s)Place order.*ended as verified, but its result could not be written.*no space`)
	command(t, "demo").with("TMPDIR=/dev/full").want(1, "", "temporary profile")
}

func TestTheSandboxStaysOnForAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	folder := openFolder(t)
	browser := filepath.Join(folder, "browser")
	const refusesSandbox = "#!/bin/sh\ncase \"$*\" in *--no-sandbox*) echo 'It is off';; *) echo 'No usable sandbox!';; esac >&2\n"
	self, _ := os.Executable()
	if err := exec.Command("sh", "-c", `cd "$0" && printf %s "$1" >browser && cp "$2" jink && chmod 755 browser jink`, folder, refusesSandbox, self).Run(); err != nil {
		t.Fatal(err)
	}
	asUser := func(args ...string) *invocation {
		c := command(t, append([]string{"demo", "--browser", browser}, args...)...)
		c.Path, c.Dir = filepath.Join(folder, "jink"), folder
		if os.Geteuid() == 0 {
			c.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return c
	}
	asUser().want(1, "", `(?s)pass --no-sandbox.*No usable sandbox`)
	asUser("--no-sandbox").want(1, "", "It is off")
}

// terminal is the person's end of a pseudo-terminal.
type terminal struct {
	*os.File
	t    *testing.T
	seen string
}

func onTerminal(c *invocation) *terminal {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		c.t.Skip(err)
	}
	var number int
	raw, _ := master.SyscallConn()
	_ = raw.Control(func(fd uintptr) {
		_ = unix.IoctlSetPointerInt(int(fd), unix.TIOCSPTLCK, 0)
		number, _ = unix.IoctlGetInt(int(fd), unix.TIOCGPTN)
	})
	slave, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		c.t.Fatal(err)
	}
	defer slave.Close()
	c.Stdin, c.Stderr, c.SysProcAttr = slave, slave, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	c.start()
	_ = master.SetReadDeadline(time.Now().Add(time.Minute))
	term := &terminal{File: master, t: c.t}
	c.t.Cleanup(func() {
		rest, _ := io.ReadAll(master)
		canary.Search(c.t, term.seen+string(rest))
		_ = master.Close()
	})
	return term
}

// answer types the reply as soon as the prompt shows.
func (term *terminal) answer(prompt, reply string) {
	term.t.Helper()
	for from := len(term.seen); !strings.Contains(term.seen[from:], prompt); {
		chunk := make([]byte, 4096)
		n, err := term.Read(chunk)
		if term.seen += string(chunk[:n]); err != nil {
			term.t.Fatalf("no prompt %q (%v) in:\n%s", prompt, err, term.seen)
		}
	}
	_, _ = term.WriteString(reply)
}

func TestPrompts(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	for reply, code := range map[string]int{"y\r": 0, "\r": 2, "\x03": 2, "\x04": 2} {
		c := command(t, "run", "Fill in the note and place the order", "--url", site.URL+"/order", "--expect-text", "Thank you")
		term := onTerminal(c)
		term.answer("Note (empty to stop): ", "Gift\r")
		term.answer("[y/N] ", reply)
		c.want(code, "", "")
	}
	c := command(t, "run", "Log in", "--url", site.URL+"/login", "--expect-text", "Thank you")
	term := onTerminal(c)
	term.answer("Username (empty to stop): ", "ada\r")
	term.answer("Password (empty to stop): ", canary.Secret+"\r")
	c.want(0, "", "")
	site.WantPosts(t, "note=Gift", "pw="+canary.Secret+" user=ada")

	c = command(t, "run", "Click Order form", "--url", site.URL, "--min-probability", "1", "--expect-url", "/order")
	onTerminal(c).answer("Which move", "1\r")
	c.want(0, "", "")
}

func TestAHeadedRunWaitsForAPerson(t *testing.T) {
	t.Parallel()
	if _, err := chromium.FindHeaded(); err != nil {
		t.Skip(err)
	}
	command(t, "demo", "--headed").with("DISPLAY=", "WAYLAND_DISPLAY=").want(1, "", "needs a display")
	screen := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	screen.Cancel = func() error { return screen.Process.Signal(syscall.SIGTERM) }
	announced, _ := screen.StdoutPipe()
	if err := screen.Start(); err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = screen.Wait() })
	display, _ := bufio.NewReader(announced).ReadString('\n')

	// The page plays the person, who logs in once jink says that it is waiting.
	site := testsite.Start(t, map[string]string{
		"/":     pages["/login"] + `<script>new EventSource('/person').onmessage = () => location = '/home'</script>`,
		"/home": `<a href=/reports>Reports</a>`, "/reports": "Figures",
	})
	waiting := make(chan struct{})
	site.Mux.HandleFunc("/person", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-waiting:
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: go\n\n")
		case <-r.Context().Done():
		}
	})
	c := command(t, "run", "Open Reports", "--url", site.URL, "--headed", "--expect-text", "Figures").with("DISPLAY=:" + strings.TrimSpace(display))
	onTerminal(c).answer("waiting for you", "")
	close(waiting)
	c.want(0, "Figures", "")
}
