package browser

import (
	"context"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/jink/jink/internal/browser/protocol"
)

func (t *Tab) evaluate(ctx context.Context, expression string) (*runtime.RemoteObject, error) {
	return t.remote(ctx, send(t.browser, t.topSession(), runtime.Evaluate, runtime.EvaluateParams{Expression: expression}))
}

// Text evaluates an expression that gives a string.
func (t *Tab) Text(ctx context.Context, expression string) (text string, err error) {
	object, err := t.evaluate(ctx, expression)
	if err != nil {
		return "", err
	}
	return text, protocol.Decode(object.Value, &text)
}

// IDOf returns the id of the element that an expression gives.
func (t *Tab) IDOf(ctx context.Context, expression string) (int, error) {
	object, err := t.evaluate(ctx, expression)
	if err != nil {
		return 0, err
	}
	described, err := result[dom.DescribeNodeResult](t.await(ctx, send(t.browser, t.topSession(), dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object.ObjectID})))
	if err != nil {
		return 0, err
	}
	raw, err := t.callOn(ctx, t.documents[0], described.Node.BackendNodeID, "idOf")
	if err != nil {
		return 0, err
	}
	var number int
	err = protocol.Decode(raw, &number)
	return t.id(t.documents[0], number), err
}

// ChromiumsName returns the role and accessible name that Chromium gives a control.
func (t *Tab) ChromiumsName(ctx context.Context, id int) (role, name string, err error) {
	e, err := t.find(id)
	if err != nil {
		return "", "", err
	}
	object, err := t.remote(ctx, t.invoke(e.document, runtime.EvaluateParams{}, "element", e.number))
	if err != nil {
		return "", "", err
	}
	params := accessibility.GetPartialAXTreeParams{ObjectID: object.ObjectID, FetchRelatives: new(false)}
	tree, err := result[struct {
		Nodes []struct {
			Role struct {
				Value string `json:"value"`
			} `json:"role"`
			Name struct {
				Value string `json:"value"`
			} `json:"name"`
		} `json:"nodes"`
	}](t.await(ctx, send(t.browser, e.document.session, accessibility.GetPartialAXTree, params)))
	if err != nil {
		return "", "", err
	}
	return tree.Nodes[0].Role.Value, tree.Nodes[0].Name.Value, nil
}
