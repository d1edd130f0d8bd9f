package browser

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Driver is a Firefox or a WebKit. Both take the commands of WebDriver, each in its own wrapping.
type Driver struct {
	tb   testing.TB
	send func(c command, input any) (json.RawMessage, error)
	// Downloads is the folder that downloaded files go to, or empty if the browser asks.
	Downloads string
}

// command has its name in Firefox's protocol, Marionette, and its path in WebDriver's.
type command struct{ name, path string }

type object = map[string]any

const patience = 2 * time.Minute

// Firefox starts a headless Firefox that closes with the test. It skips or fails without one, as [Start] does.
func Firefox(tb testing.TB) *Driver {
	tb.Helper()
	program, home := need(tb, "firefox-esr", "firefox"), tempDir(tb)
	d := &Driver{tb: tb, Downloads: filepath.Join(home, "Downloads")}
	var prefs strings.Builder
	for name, value := range (object{
		"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": d.Downloads,
		"browser.download.alwaysOpenPanel": false, "network.dns.disabled": true, "dom.ipc.processPrelaunch.enabled": false,
	}) {
		literal, _ := json.Marshal(value)
		fmt.Fprintf(&prefs, "user_pref(%q, %s);\n", name, literal)
	}
	require.NoError(tb, os.WriteFile(filepath.Join(home, "user.js"), []byte(prefs.String()), 0o666))
	launch(tb, exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", home), home)

	var conn net.Conn
	await(tb, func() error {
		port, err := os.ReadFile(filepath.Join(home, "MarionetteActivePort"))
		if err == nil {
			conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	tb.Cleanup(func() { _ = conn.Close() })
	d.send = marionette(conn)
	d.do(command{name: "NewSession"}, object{})
	d.prepare()
	return d
}

// marionette frames each message as its length, a colon and JSON.
func marionette(conn net.Conn) func(command, any) (json.RawMessage, error) {
	in := bufio.NewReader(conn)
	return func(c command, input any) (json.RawMessage, error) {
		request, _ := json.Marshal([]any{0, 1, "WebDriver:" + c.name, input})
		_, err := fmt.Fprintf(conn, "%d:%s", len(request), request)
		var reply []json.RawMessage
		for err == nil && len(reply) != 4 { // the greeting is no list
			var size int
			_, err = fmt.Fscanf(in, "%d:", &size)
			if err == nil {
				body := make([]byte, size)
				_, err = io.ReadFull(in, body)
				_ = json.Unmarshal(body, &reply)
			}
		}
		if err != nil {
			return nil, err
		}
		if string(reply[2]) != "null" {
			return nil, fmt.Errorf("%s", reply[2])
		}
		return reply[3], nil
	}
}

// WebKit starts WebKitGTK's browser on a virtual screen. It skips or fails without them, as [Start] does.
func WebKit(tb testing.TB) *Driver {
	tb.Helper()
	program, screen, home := need(tb, "WebKitWebDriver"), exec.Command(need(tb, "Xvfb")), tempDir(tb)
	screen.Args = append(screen.Args, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp")
	said, err := screen.StdoutPipe()
	require.NoError(tb, err)
	launch(tb, screen, home)
	var display int
	_, err = fmt.Fscan(said, &display)
	require.NoError(tb, err)

	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	address := free.Addr().String()
	require.NoError(tb, free.Close())
	_, port, _ := net.SplitHostPort(address)
	launch(tb, exec.Command(program, "--port="+port), home, "DISPLAY=:"+strconv.Itoa(display), "WEBKIT_DISABLE_COMPOSITING_MODE=1")

	url := "http://" + address + "/session"
	d := &Driver{tb: tb}
	d.send = func(c command, input any) (json.RawMessage, error) { return call(http.MethodPost, url+c.path, input) }
	await(tb, func() error {
		_, err := call(http.MethodGet, "http://"+address+"/status", nil)
		return err
	})
	var session struct{ SessionID string }
	require.NoError(tb, json.Unmarshal(d.do(command{}, object{"capabilities": object{}}), &session))
	url += "/" + session.SessionID
	tb.Cleanup(func() { _, _ = call(http.MethodDelete, url, nil) })
	d.prepare()
	return d
}

func call(method, url string, input any) (json.RawMessage, error) {
	var body []byte
	if input != nil {
		body, _ = json.Marshal(input)
	}
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s", reply)
	}
	return reply, err
}

func need(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("GRIDWRIGHT_REQUIRE_BROWSER") != "" {
		tb.Fatalf("GRIDWRIGHT_REQUIRE_BROWSER is set, but %s was not found", names[0])
	}
	tb.Skipf("no %s on PATH", names[0])
	return ""
}

// tempDir does not mind if a browser's last process still writes while the folder is removed.
func tempDir(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp("", "browser")
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func launch(tb testing.TB, cmd *exec.Cmd, home string, env ...string) {
	tb.Helper()
	cmd.Env = append(append(os.Environ(), "HOME="+home), env...)
	require.NoError(tb, cmd.Start())
	tb.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		force := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
		defer force.Stop()
		_ = cmd.Wait()
	})
}

func await(tb testing.TB, try func() error) {
	tb.Helper()
	require.Eventually(tb, func() bool { return try() == nil }, patience, 50*time.Millisecond, "the browser did not start")
}

func (d *Driver) prepare() {
	d.do(command{"SetTimeouts", "/timeouts"}, object{"script": patience.Milliseconds()})
}

func (d *Driver) do(c command, input any) json.RawMessage {
	d.tb.Helper()
	reply, err := d.send(c, input)
	require.NoError(d.tb, err, c.name)
	var wrapped struct{ Value json.RawMessage }
	require.NoError(d.tb, json.Unmarshal(reply, &wrapped))
	return wrapped.Value
}

// Open loads a page.
func (d *Driver) Open(url string) {
	d.tb.Helper()
	d.do(command{"Navigate", "/url"}, object{"url": url})
}

// Reload loads the page again.
func (d *Driver) Reload() { d.tb.Helper(); d.do(command{"Refresh", "/refresh"}, object{}) }

// Until waits for a JavaScript expression to hold, and decodes its value into result unless that is nil.
func (d *Driver) Until(expression string, result any) {
	d.tb.Helper()
	script := `return (async () => {
		for (const start = Date.now(); Date.now() - start < 90000; ) {
			await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
			const value = await (` + expression + `);
			if (value) return value;
		}
		throw new Error("the page says: " + document.body.innerText);
	})()`
	value := d.do(command{"ExecuteScript", "/execute/sync"}, object{"script": script, "args": []any{}})
	if result != nil {
		require.NoError(d.tb, json.Unmarshal(value, result))
	}
}

func (d *Driver) perform(kind string, steps []object) {
	d.tb.Helper()
	d.do(command{"PerformActions", "/actions"}, object{"actions": []object{{"type": kind, "id": kind, "actions": steps}}})
}

// Drag presses the mouse at the first point, moves it over the others, and lets go. One point makes a click.
func (d *Driver) Drag(points ...[2]float64) {
	d.tb.Helper()
	var steps []object
	for i, p := range points {
		steps = append(steps, object{"type": "pointerMove", "x": int(p[0]), "y": int(p[1])})
		if i == 0 {
			steps = append(steps, object{"type": "pointerDown", "button": 0})
		}
	}
	d.perform("pointer", append(steps, object{"type": "pointerUp", "button": 0}))
}

// Keys that have no letter, for [Driver.Type].
const (
	Enter = "\uE007"
	// Control is held for the rest of the text.
	Control = "\uE009"
)

// Type presses a key for each character.
func (d *Driver) Type(text string) {
	d.tb.Helper()
	var steps, last []object
	for _, key := range strings.Split(text, "") {
		steps = append(steps, object{"type": "keyDown", "value": key})
		up := (object{"type": "keyUp", "value": key})
		if key == Control {
			last = append(last, up)
		} else {
			steps = append(steps, up)
		}
	}
	d.perform("key", append(steps, last...))
}
