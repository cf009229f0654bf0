package jink_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jink/jink"
)

// goalCase is a goal for one of the pages in testdata/builtin.
type goalCase struct {
	page, goal string
	// values are NAME=TEXT, $NAME=TEXT for a secret or @NAME=FILE for a file, joined by "; ".
	values string
	// records are all that the server must hear, joined by "; ".
	records string
	// stops is the reason for which the run must be handed back, if it must.
	stops string
}

var goalCases = []goalCase{
	{
		page: "contact", goal: "Send a message using my details", values: "name=Ada Byron; email=ada@x.test; message=Hello",
		records: "contact first=Ada last=Byron email=ada@x.test message=Hello news=on",
	},
	{
		page:    "contact",
		goal:    `Contact Billing as Ada Byron (ada@x.test) saying "I was charged twice." Ask for a reply by phone on 555-010-0199. Leave the newsletter unticked.`,
		records: "contact first=Ada last=Byron email=ada@x.test phone=555-010-0199 dept=Billing via=phone message=I was charged twice.",
	},
	{
		page: "contact", values: "@log=log.txt",
		goal:    "Fill out the form: first name Ada, surname Byron, email ada@x.test, department Technical support, message “It broke”. Attach the log and submit.",
		records: "contact first=Ada last=Byron email=ada@x.test dept=Technical support message=It broke file=log.txt news=on",
	},
	{page: "contact", goal: "Subscribe to the newsletter with ada@x.test", records: "footer email=ada@x.test"},
	{page: "contact", goal: "look up refund policy", records: "search q=refund policy"},
	{page: "contact", goal: "Send them a message", values: "name=Ada Byron; email=ada@x.test", stops: "needs_input"},
	{page: "contact", goal: "Fill in the form but don't send it", values: "name=Ada Byron; email=ada@x.test; message=Hi"},
	{
		page: "signup", values: "$pw=open sesame",
		goal:    "Sign up as ada with the password <secret>pw</secret>, born 10 December 1985, on the Pro plan. Accept the terms, but no partner offers.",
		records: "signup user=ada pw=open sesame pw2=open sesame born=1985-12-10 plan=pro terms=on",
	},
	{
		page: "signup", goal: "Create an account and agree to the terms", values: "username=ada; $password=open sesame; dob=1985-12-10",
		records: "signup user=ada pw=open sesame pw2=open sesame born=1985-12-10 plan=free terms=on offers=on",
	},
	{page: "signup", goal: "Register and agree to the terms", values: "username=root; $password=open sesame", stops: "needs_input"},
	{page: "people", goal: "Delete Ann Lee", records: "remove Ann Lee"},
	{page: "people", goal: "Remove the user Dara Okafor and confirm.", records: "remove Dara Okafor"},
	{page: "people", goal: "Click Remove next to Bob Stone, then cancel the dialog"},
	{page: "people", goal: "Change Bob Stone's role to Editor", records: "Edit Bob Stone; person name=Bob Stone role=Editor"},
	{page: "people", goal: "Rename Chen Wei to Wei Chen", records: "Edit Chen Wei; person name=Wei Chen role=Viewer"},
	{page: "people", goal: "Add a new person named Eve Moss as an active Owner", records: "New person; person name=Eve Moss role=Owner active=on"},
	{page: "people", goal: "Suspend Ann Lee", records: "Suspend Ann Lee"},
	{page: "people", goal: "Reset the password for Bob Stone", records: "Reset password Bob Stone"},
	{page: "people", goal: "Tick the checkbox in Bob Stone's row", records: "select Bob Stone"},
	{page: "people", goal: "Remove the second person in the table", records: "remove Ann Lee"},
	{page: "people", goal: "Delete Zed Zimmer", stops: "unsure"},
	{page: "people", goal: "Set my time zone to Tokyo", records: "general display=ada zone=Asia/Tokyo rows=25"},
	{page: "settings", goal: "Change the display name to Ada B. and show 50 rows per page", records: "general display=Ada B. zone=UTC rows=50"},
	{page: "settings", goal: "Turn off email notifications and enable SMS notifications", records: "email alerts false; sms alerts true"},
	{page: "settings", goal: "On the Alerts tab, set the volume to 8", records: "volume 8"},
	{page: "settings", goal: "Change my password", values: "$current_password=old one; $new_password=new one", records: "secure old=old one new=new one again=new one"},
	{page: "settings", goal: "Sign out", records: "log off"},
	{page: "settings", goal: "Hover over Account, click Team members, and remove Mary Ann Lee", records: "remove Mary Ann Lee"},
	{page: "store", goal: "Add a red Trail Jacket in medium to the cart", records: "add Trail Jacket Red M 1"},
	{page: "store", goal: "Add the most expensive jacket to my basket, size L", records: "add Summit Jacket Black L 1"},
	{page: "store", goal: "Add the Trail Jacket in XL to the cart", stops: "blocked"},
	{page: "store", goal: "Sort by price, cheapest first", records: "sort Price: low to high"},
	{
		page: "store", values: "full name=Ada Byron; address=1 Elm St; city=Leeds",
		goal:    "Buy 2 Trail Jackets in Dark Red, size L, using promo code SAVE5, with express delivery and gift wrapping",
		records: "add Trail Jacket Dark Red L 2; promo SAVE5; order first=Ada last=Byron street=1 Elm St town=Leeds ship=express wrap=on",
	},
	{
		page: "store", goal: "Purchase the Camp Mug, but stop before placing the order", values: "name=Ada Byron; address=1 Elm St; city=Leeds",
		records: "add Camp Mug Black S 1",
	},
	{page: "board", goal: `Add a todo "Buy milk"`, records: "todo Buy milk"},
	{page: "board", goal: `Mark "Pay rent" as done`, records: "done Pay rent"},
	{page: "board", goal: `Drag the "Write docs" card to the Done column`, records: "Write docs to Done"},
	{page: "board", goal: "Move Fix login to Done", records: "Fix login to Done"},
	{page: "board", goal: "Double-click report.pdf, then right-click photo.png and choose Share", records: "double; share photo"},
	{page: "board", goal: `Rename the board to "Q3 plans"`, records: "board Q3 plans"},
	{page: "board", goal: "Press Ctrl+K and click Increase three times", records: "palette; plus; plus; plus"},
	{page: "board", goal: "Open Invoice 23", records: "Invoice 23"},
	{
		page: "trains", goal: "Find direct trains from Oslo to Bergen on 3 May 2027, returning 9 May 2027, for 2 adults and 1 child in first class",
		records: "cookies few; trains from=Oslo to=Bergen out=2027-05-03 back=2027-05-09 adults=2 children=1 class=First direct=on",
	},
	{page: "trains", goal: "Accept all cookies, then search for trains from New York to Boston", records: "cookies all; trains from=New York to=Boston adults=1 children=0 class=Standard"},
	{page: "door", goal: "Remove Bob Stone", values: "email=ada@x.test; $password=open sesame", records: "login ada@x.test; remove Bob Stone"},
	{page: "door", goal: "Log in", values: "email=ada@x.test; $password=guess", stops: "login_required"},
	{
		page: "contact", records: "contact first=Grace last=Hopper email=g@x.test dept=Sales message=Please call me back",
		goal: "My name is Grace Hopper and my email is g@x.test. Write to the Sales department with the message \"Please call me back\". I don't want the newsletter.",
	},
	{
		page: "contact", records: "contact first=Al last=Day email=al@x.test via=email message=Hi there news=on",
		goal: "Put Al in Given name, Day in Family name and al@x.test in the e-mail box; choose By email; type Hi there into the message box; hit Send.",
	},
	{
		page: "contact", goal: "Complete the contact form and submit it.", values: "firstName=Al; lastName=Day; emailAddress=al@x.test; comment=Hi; newsletter=no",
		records: "contact first=Al last=Day email=al@x.test message=Hi",
	},
	{
		page: "signup", values: "$pw=open sesame", records: "signup user=al pw=open sesame pw2=open sesame plan=pro terms=on",
		goal: "1. Enter al as the username\n2. Enter <secret>pw</secret> in both password fields\n3. Click Next\n4. Pick the Pro plan and continue\n" +
			"5. Check the terms checkbox, uncheck partner offers\n6. Click Finish",
	},
	{page: "people", goal: "Find Bob Stone and click Edit, then select Viewer as the role and save", records: "Edit Bob Stone; person name=Bob Stone role=Viewer"},
	{page: "people", goal: "Make Ann Lee an Owner", records: "Edit Ann Lee; person name=Ann Lee role=Owner"},
	{page: "people", goal: "Edit Mary Ann Lee and tick Active", records: "Edit Mary Ann Lee; person name=Mary Ann Lee role=Viewer active=on"},
	{page: "people", goal: "Remove Ann Lee and Bob Stone", records: "remove Ann Lee; remove Bob Stone"},
	{page: "people", goal: "Create a person", values: "name=Eve Moss; role=Editor", records: "New person; person name=Eve Moss role=Editor"},
	{page: "people", goal: "Open the actions menu for Bob Stone and choose Suspend", records: "Suspend Bob Stone"},
	{page: "people", goal: "Go to the next page and delete the last row", records: "remove Dara Okafor"},
	{page: "settings", goal: "Please could you switch my timezone to Europe/Paris?", records: "general display=ada zone=Europe/Paris rows=25"},
	{page: "settings", goal: "Stop sending me email notifications", records: "email alerts false"},
	{
		page: "settings", goal: "Update my password from <secret>a</secret> to <secret>b</secret>", values: "$a=old one; $b=new one",
		records: "secure old=old one new=new one again=new one",
	},
	{page: "settings", goal: "Expand Advanced, enter 100 for rows per page and save the settings", records: "general display=ada zone=UTC rows=100"},
	{page: "store", goal: "Open the Summit Jacket, choose Red and size M, set the quantity to 3 and add it to the cart", records: "add Summit Jacket Red M 3"},
	{page: "store", goal: "Add the product to the cart", values: "product=Camp Mug; color=Red; size=L", records: "add Camp Mug Red L 1"},
	{
		page: "store", records: "add Camp Mug Black S 1; order first=Ada last=Byron street=1 Elm St town=Leeds ship=standard",
		goal: "Get me the cheapest item and have it shipped to Ada Byron, 1 Elm St, Leeds",
	},
	{page: "board", goal: `Type "Call mum" and press Enter, then check off Water plants`, records: "todo Call mum; done Water plants"},
	{
		page: "trains", goal: "Search for a train", values: "origin=Oslo; destination=Bergen; departure date=2027-05-03; adults=3",
		records: "cookies few; trains from=Oslo to=Bergen out=2027-05-03 adults=3 children=0 class=Standard",
	},
	{page: "door", goal: "Sign in with ada@x.test / <secret>pw</secret>", values: "$pw=open sesame", records: "login ada@x.test"},
	{
		page: "contact", records: "contact first=Al last=Day email=al@x.test dept=Sales message=Hi news=on",
		goal: `In the Given name field, type Al. In the Family name field, type Day. For e-mail, enter al@x.test. Under Department, select Sales. ` +
			`Write "Hi" in the message box. Click Send message at the bottom of the page. The page should say "Thank you".`,
	},
	{page: "people", goal: `In the row for "Ann Lee", click Remove, then click OK in the confirmation dialog.`, records: "remove Ann Lee"},
	{page: "people", goal: "Click the third row's Remove button", records: "remove Bob Stone"},
	{page: "mail", goal: `Archive the message "Lunch on Friday?"`, records: "archive lunch"},
	{page: "mail", goal: "Delete the email from Raj Patel", records: "delete budget"},
	{page: "mail", goal: "Open the message from Raj Patel", records: "read budget"},
	{page: "mail", goal: `Reply to Alice Moreau with "Yes, noon."`, records: "read lunch; letter body=Yes, noon."},
	{page: "mail", goal: `Send an email to bob@x.test with the subject "Hi" and the body "See you."`, records: "letter to=bob@x.test subject=Hi body=See you."},
	{page: "mail", goal: "Compose a message and send it", values: "recipient=bob@x.test; subject=Hi; text=Later", records: "letter to=bob@x.test subject=Hi body=Later"},
	{page: "door", goal: "Remove Bob Stone", stops: "login_required"},
	{page: "details", goal: "Save my details", values: "date of birth=10 December 1985", records: "details d=10 m=December y=1985"},
	{page: "details", goal: "Save my details", values: "billing city=York; shipping city=Leeds; state=California", records: "details ship=Leeds bill=York state=CA"},
	{page: "details", goal: "Save my details", values: "country=Guinea", stops: "needs_input"},
	{page: "details", goal: "Save my details", values: "shoe size=9", stops: "unsure"},
	{page: "details", goal: "Update my job title to Head of Research and Development", records: "details job=Head of Research and Development"},
	{page: "details", goal: "Set my job title to Clerk and my shoe size to 9, then save", stops: "unsure"},
	{page: "details", goal: `Click Save after entering "Clerk" as the job title`, records: "details job=Clerk"},
	{page: "store", goal: "Add a large red Trail Jacket to the cart", records: "add Trail Jacket Red L 1"},
	{page: "desk", goal: "Cancel order 3", records: "order3 status=Cancelled"},
	{page: "desk", goal: "Assign order #1 to Raj Patel", records: "order1 status=Open owner=Raj Patel"},
	{page: "desk", goal: "Ann Lee has paid, so mark her order as shipped.", records: "batch do=Mark as shipped n=1"},
	{page: "desk", goal: "Delete all orders whose status is Expired", records: "batch do=Delete selected n=2 n=4"},
	{page: "desk", goal: "Get rid of the largest order", records: "batch do=Delete selected n=3"},
	{page: "desk", goal: "Show only the expired orders", records: "showing Expired"},
	{page: "desk", goal: "Deactivate the member raj", records: "raj"},
	{page: "desk", goal: "Add the member eve to the Drivers team", records: "eve active=on teams=Drivers"},
	{page: "desk", goal: "The default carrier should be Bicycle.", records: "postage carrier=Bicycle"},
	{page: "desk", goal: "Members → raj → untick Active → Save", records: "raj"},
	{page: "desk", goal: "Cancel order 9", stops: "unsure"},
	{page: "strict", goal: "Book a visit on 3 May 2027, phone 555-010-0199", records: "visit phone=5550100199 day=03/05/2027"},
	{page: "strict", goal: "Book a visit on 3 May 2027, phone 555-0199", stops: "needs_input"},
	{page: "panes", goal: "Delete the message from Acme Ltd", records: "delete acme"},
	{page: "panes", goal: "Mark Eve's message as unread", records: "unread eve"},
	{page: "panes", goal: "Flag the newest email", records: "flag raj"},
	{page: "panes", goal: "Move the email about the gas bill to the Bills folder", records: "bills raj"},
	{page: "panes", goal: `Forward "Winter offers" to bob@x.test`, records: "forward-acme to=bob@x.test"},
	{page: "panes", goal: `Select the message "Gas bill for May", click More, choose Move to and pick Archive.`, records: "archive raj"},
	{page: "panes", goal: "Add Dara Okafor (dara@x.test) to my contacts", records: "new first=Dara last=Okafor email=dara@x.test"},
	{page: "panes", goal: "Remove the contact Bob Stone", records: "drop bob"},
	{page: "panes", goal: "Set Chen Wei's phone number to 555-0100", records: "chen name=Chen Wei phone=555-0100"},
	{page: "panes", goal: `Change my signature to "Yours, Ada"`, records: "writing signature=Yours, Ada"},
	{page: "panes", goal: "Delete the message from Zed Zimmer", stops: "unsure"},
}

// The goals run with no checks, so that the decider's own "done" is put to the test.
func TestBuiltinGoals(t *testing.T) {
	for i, tc := range slices.Concat(goalCases, widgetCases) {
		t.Run(fmt.Sprintf("%s %d", tc.page, i), func(t *testing.T) {
			t.Parallel()
			site := serveGoalPages(t)
			inputs := goalInputs(t, tc.values)
			result := run(t, jink.Task{Goal: tc.goal, URL: site.URL + "/" + tc.page + ".html", Inputs: inputs, AllowRisky: true})
			for name, secret := range inputs.Secrets {
				if strings.Contains(fmt.Sprintf("%+v", result), secret.Value) {
					t.Errorf("the secret %s is in the result: %+v", name, result)
				}
			}
			if got, want := site.heard(tc.records); !slices.Equal(got, want) || string(result.Reason) != tc.stops {
				t.Errorf("%s\n%s %s %s\n got %q\nwant %q %s\n%s", tc.goal, result.Status, result.Reason, result.Message, got, want, tc.stops, stepsOf(result))
			}
		})
	}
}

func stepsOf(result *jink.Result) (text string) {
	for _, step := range result.Steps {
		text += fmt.Sprintf("%s %q %.2f %s; ", step.Operation, step.Target, step.Probability, step.Effect)
	}
	return text
}

func goalInputs(t *testing.T, list string) jink.Inputs {
	inputs := jink.Inputs{Values: map[string]string{}, Secrets: map[string]jink.Secret{}, Files: map[string]string{}}
	for pair := range strings.SplitSeq(list, "; ") {
		switch name, text, ok := strings.Cut(pair, "="); {
		case !ok:
		case name[0] == '$':
			inputs.Secrets[name[1:]] = jink.Secret{Value: text}
		case name[0] == '@':
			inputs.Files[name[1:]] = filepath.Join(t.TempDir(), text)
			if err := os.WriteFile(inputs.Files[name[1:]], []byte("contents"), 0o600); err != nil {
				t.Fatal(err)
			}
		default:
			inputs.Values[name] = text
		}
	}
	return inputs
}

// goalSite serves testdata/builtin and keeps what its pages report.
type goalSite struct {
	*httptest.Server
	mu      sync.Mutex
	records []string
}

func serveGoalPages(t *testing.T) *goalSite {
	site, mux := &goalSite{}, http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/builtin")))
	mux.HandleFunc("POST /record", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		site.mu.Lock()
		defer site.mu.Unlock()
		site.records = append(site.records, string(body))
	})
	site.Server = httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site
}

// heard returns the records that came and those in list, both sorted, since
// requests may overtake each other. It waits for any that are on their way.
func (s *goalSite) heard(list string) (got, want []string) {
	if list != "" {
		want = slices.Sorted(strings.SplitSeq(list, "; "))
	}
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		s.mu.Lock()
		got = slices.Sorted(slices.Values(s.records))
		s.mu.Unlock()
		if len(got) >= len(want) || time.Now().After(deadline) {
			return got, want
		}
	}
}

func TestAFormsStandingHelpIsNoComplaint(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]jink.Status{"": jink.Done, "That motto is not allowed.": jink.Stopped} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			notice := ""
			if r.Method == http.MethodPost {
				notice = answer
			}
			fmt.Fprintf(w, `<!doctype html><title>Settings</title><h1>Settings</h1><form method=post><label>Motto <input name=motto value=%q></label>
				<p>One<p>Two<p>Three<p>%s<p>The home page must begin with a slash.</p><button>Save</button></form>`, r.FormValue("motto"), notice)
		}))
		t.Cleanup(site.Close)
		if result := run(t, jink.Task{Goal: `Set the motto to "Onward"`, URL: site.URL}); result.Status != want || !strings.Contains(result.Message, answer) {
			t.Errorf("answered %q, it ended %s: %s", answer, result.Status, result.Message)
		}
	}
}
