package service_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/service"
	"github.com/assay/assay/service/internal/job"
)

var screenshots = flag.String("screenshots", "", "save pictures of the playground in this `folder`")

// A page is the playground in Chromium.
type page struct {
	*fixture
	ctx context.Context
}

// open fails the test, at its end, if the page has thrown or has asked anything of another server.
func open(f *fixture) page {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(irtest.Tool(f, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	var (
		mu     sync.Mutex
		faults []string
	)
	listen := func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint(event.ExceptionDetails.Text, event.ExceptionDetails.Exception))
		case *network.EventRequestWillBeSent:
			if event.DocumentURL == f.url+"/" && !strings.HasPrefix(event.Request.URL, f.url+"/") {
				faults = append(faults, "loaded "+event.Request.URL)
			}
		}
	}
	ctx, giveUp := context.WithTimeout(context.WithoutCancel(f.Context()), 3*time.Minute)
	ctx, closeBrowser := chromedp.NewContext(ctx, chromedp.WithAllocatorOptions(options...), chromedp.WithListener(listen))
	f.Cleanup(func() {
		closeBrowser()
		giveUp()
		mu.Lock()
		defer mu.Unlock()
		if len(faults) > 0 {
			f.Errorf("the page: %q", faults)
		}
	})
	p := page{f, ctx}
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(f.url))
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p page) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p page) script(text string) string {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+text+")"))
	if err != nil {
		p.Fatal(err)
	}
	return result
}

// set gives a control a value, with the events of a user who had done so.
func (p page) set(selector, value string) {
	p.Helper()
	p.script(fmt.Sprintf(`((e) => { e.value = %s; for (const kind of ["input", "change"]) e.dispatchEvent(new Event(kind)) })(document.querySelector(%q))`, quoted(value), selector))
}

// shows waits until the page is at rest, and something visible that matches selector has the text.
func (p page) shows(selector, text string) {
	p.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll("main[aria-busy=false] " + %q)].filter((e) => e.checkVisibility()).map((e) => e.textContent)`, selector)
	for start := time.Now(); !strings.Contains(p.script(script), text); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			p.Fatalf("%s shows %q, want %q; the page has\n%s", selector, p.script(script), text, p.script("document.body.innerText"))
		}
	}
}

func (p page) photograph(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666)
	}
	if err != nil {
		p.Fatal(err)
	}
}

func TestPlayground(t *testing.T) {
	t.Parallel()
	p := open(serve(t))
	p.shows("#output", "168 : i32")
	p.shows(".flames", "@is_prime")
	p.photograph("result")
	p.click(`.flames button[title^="line 8:"]`)
	if got := p.script(`((e) => e.value.slice(e.selectionStart, e.selectionEnd))(document.querySelector("textarea"))`); !strings.Contains(got, "arith.remui") {
		t.Errorf("a click on a line's fuel selected %q", got)
	}

	p.click("#tab-fold")
	p.shows("#output", "arith.constant 168 : i32")
	p.photograph("playground")
	p.click("#tab-emit")
	p.shows("#output", "ret i32 168")
	p.click("#tab-lower")
	p.shows("#output", "cf.cond_br")
	p.shows("#stages", strings.Join(job.StageNames(), ""))
	p.click("#stages button")
	p.shows("#output", "scf.while")
	p.shows("#stage-doc", assay.Stages()[0].Doc)
	p.photograph("lowering")
	p.click("#tab-eval")

	outcomes := map[string]string{
		"arguments": "265252859812191058636308480000000 : i128",
		"shapes":    `["floor", 42]`,
		"tensors":   "dense<[6, 12, 18, 24]> : tensor<4xi32>",
		"bounds":    "index 4 is out of bounds",
		"moved":     "already moved",
		"endless":   "limit of 10000 iterations",
		"primes":    "168 : i32",
	}
	for name := range strings.SplitSeq(p.script(`[...document.querySelector("#example").options].map((o) => o.value)`), ",") {
		if outcomes[name] == "" {
			t.Fatalf("the example %s has no outcome here", name)
		}
		p.set("#example", name)
		p.shows("#output", outcomes[name])
		p.photograph("example-" + name)
	}

	light := p.script("getComputedStyle(document.body).backgroundColor")
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		t.Fatal(err)
	}
	if p.script("getComputedStyle(document.body).backgroundColor") == light {
		t.Error("the page ignores a dark scheme")
	}
	for name, want := range map[string]string{"shapes": "i64 42", "tensors": "sub i32"} {
		p.set("#example", name)
		p.shows("#output", outcomes[name])
		p.click("#tab-emit")
		p.shows("#output", want)
		p.click("#tab-eval")
		p.shows("#output", outcomes[name])
		p.photograph("dark-" + name)
	}

	// Typing is checked by itself, and outlives a reload.
	p.set("#example", "arguments")
	p.shows("#output", "i128")
	p.set("#arguments", "5")
	p.shows("#output", "120 : i128")
	p.do(chromedp.SendKeys(chromedp.CSS("textarea"), "  \rslip"))
	p.shows(".painted > .error:nth-child(14)", "  slip")
	p.do(chromedp.Reload())
	p.shows("#diagnostics", "14:3 error")
	p.click("#reset")
	p.shows("#output", outcomes["arguments"])

	const markup = "<img src=x onerror=alert(1)>"
	p.set("#arguments", "[1, -2], 3")
	p.set("textarea", `func.func @main(%z: complex<f32>, %n: i8) {
  vector.print str "`+markup+`"
  %no = arith.constant false
  cf.assert %no, "`+markup+`"
  return
}`)
	for _, place := range []string{"#output", "#diagnostics", ".painted .message"} {
		p.shows(place, markup)
	}
	if got := p.script(`document.querySelectorAll("main img").length`); got != "0" {
		t.Errorf("text became %s images", got)
	}

	p.do(chromedp.EmulateViewport(390, 800))
	p.photograph("narrow")
	if got := p.script("document.documentElement.scrollWidth"); got != "390" {
		t.Errorf("the page is %s wide on a screen of 390", got)
	}
}

func TestPlaygroundAsksForTheToken(t *testing.T) {
	t.Parallel()
	p := open(serve(t, func(config *service.Config) { config.Token = "sesame" }))
	p.shows("#output", "needs its token")
	p.do(chromedp.SendKeys(chromedp.CSS("#token"), "sesame\r"))
	p.shows("#output", "168 : i32")
}
