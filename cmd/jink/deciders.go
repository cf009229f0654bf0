package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/textmodel"
)

// deciderFlags say who decides.
type deciderFlags struct {
	Decider  []string  `placeholder:"LIST" help:"Who decides, in order: builtin, llm; jev, vercel, openrouter, cloudflare, netlify, openai; webjev, laya, onejev, vev, llamacpp, ollama, vllm, each with =URL if it is elsewhere; or any /v1/systemone server's URL. Default: jev if TYPESAFE_API_KEY is set, else builtin."`
	Provider string    `placeholder:"NAME" help:"The text model's provider: openai, anthropic, google, vertex, azure, or an OpenAI-compatible URL. It writes the values that nobody gave, and is the llm decider."`
	Model    string    `placeholder:"ID" help:"The text model."`
	Price    priceFlag `placeholder:"IN,OUT" help:"The text model's price, in US dollars for a million input and output tokens."`
	Pictures bool      `help:"Send a redacted screenshot to the deciders that can read one."`
}

func (f *deciderFlags) models() jink.Models {
	return jink.Models{Deciders: f.Decider, Pictures: f.Pictures, Text: jink.TextModel{Provider: f.Provider, Model: f.Model, Price: textmodel.Price(f.Price)}}
}

type priceFlag textmodel.Price

func (p *priceFlag) UnmarshalText(text []byte) error {
	input, output, _ := strings.Cut(strings.NewReplacer("$", "", " ", "").Replace(string(text)), ",")
	var inputErr, outputErr error
	p.Input, inputErr = strconv.ParseFloat(input, 64)
	p.Output, outputErr = strconv.ParseFloat(output, 64)
	if inputErr != nil || outputErr != nil || math.IsInf(p.Input+p.Output, 0) {
		return errors.New("give two numbers, such as 0.10,0.50")
	}
	return nil
}
