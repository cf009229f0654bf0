package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// kind is what a field is for, whatever it is called.
type kind int

const (
	unknownKind kind = iota
	emailKind
	usernameKind
	passwordKind
	newPasswordKind
	codeKind
	nameKind
	firstNameKind
	lastNameKind
	phoneKind
	streetKind
	street2Kind
	cityKind
	regionKind
	postcodeKind
	countryKind
	companyKind
	birthKind
	cardKind
	cardHolderKind
	cardCodeKind
	expiryKind
	couponKind
	titleKind
	bodyKind
	urlKind
	quantityKind
	searchKind
	originKind
	destinationKind
	dateKind
	timeKind
)

// kindTable gives each kind's autocomplete tokens and input types, and its
// labels. Of two labels in one text the longer wins, and then the earlier.
var kindTable = []struct {
	kind   kind
	markup string
	labels *vocabulary
}{
	{usernameKind, "username", &vocabulary{list: "username, user, login, user id, login name, account name, userid, handle, benutzername, usuario"}},
	{emailKind, "email", &vocabulary{list: "email, email address, mail, correo, courriel"}},
	{newPasswordKind, "new-password", &vocabulary{list: "new password"}},
	{passwordKind, "current-password password", &vocabulary{list: "password, current password, old password, pass, pwd, pw, passphrase, " +
		"passwort, contrasena"}},
	{codeKind, "one-time-code code", &vocabulary{list: "otp, totp, 2fa, passcode, verification code, one time code, authentication code"}},
	{cardHolderKind, "cc-name", &vocabulary{list: "name card, cardholder, cardholder name, card holder, card name"}},
	{cardCodeKind, "cc-csc", &vocabulary{list: "cvc, cvv, csc, security code, card code"}},
	{expiryKind, "cc-exp", &vocabulary{list: "expiry, expiration, expiry date, expiration date, exp, card expiry"}},
	{cardKind, "cc-number", &vocabulary{list: "card, card number, credit card, cc number"}},
	{firstNameKind, "given-name", &vocabulary{list: "first name, given name, forename, firstname, fname, vorname, prenom"}},
	{lastNameKind, "family-name", &vocabulary{list: "last name, family name, surname, lastname, lname, nachname"}},
	{companyKind, "organization", &vocabulary{list: "company, company name, organisation, organisation name, employer, business name"}},
	{phoneKind, "tel tel-national", &vocabulary{list: "phone, phone number, telephone, telephone number, mobile, mobile number, tel, cell, " +
		"contact number, telefon"}},
	{postcodeKind, "postal-code", &vocabulary{list: "postcode, postal, plz"}},
	{street2Kind, "address-line2", &vocabulary{list: "address 2, address line 2, address2, apartment, apt, suite"}},
	{cityKind, "address-level2", &vocabulary{list: "city, town, locality, suburb, stadt, ville, ciudad"}},
	{countryKind, "country country-name", &vocabulary{list: "country, pays, pais"}},
	{regionKind, "address-level1", &vocabulary{list: "state, province, region, county"}},
	{urlKind, "url", &vocabulary{list: "url, website, web address"}},
	{streetKind, "street-address address-line1", &vocabulary{list: "address, street, street address, address 1, address line 1, address1, adresse"}},
	{birthKind, "bday", &vocabulary{list: "birth, birthday, date birth, birth date, dob, born, birthdate"}},
	{couponKind, "", &vocabulary{list: "coupon, coupon code, promo, promo code, discount code, voucher, gift code"}},
	{nameKind, "name", &vocabulary{list: "name, full name, fullname, real name, recipient, nom, nombre"}},
	{titleKind, "", &vocabulary{list: "title, subject, headline"}},
	{bodyKind, "", &vocabulary{list: "message, body, text, content, comment, description, note"}},
	{quantityKind, "", &vocabulary{list: "quantity, how many"}},
	{searchKind, "search", &vocabulary{list: "search, query, keyword, q, filter, find, suche, recherche, buscar"}},
	{dateKind, "date datetime-local month", &vocabulary{list: "date, day, when, checkin, checkout, due, deadline, arrival"}},
	{timeKind, "time", &vocabulary{list: "time, hour"}},
	{originKind, "", &vocabulary{list: "from, origin, leaving, pickup"}},
	{destinationKind, "", &vocabulary{list: "to, destination, going, where"}},
}

var repeatWords = &vocabulary{list: "confirm, confirmation, repeat, retype, re type, re enter, reenter, again, verify"}

// kindOfLabel returns the kind that a label names, and whether it says no more.
func kindOfLabel(label terms) (found kind, whole bool) {
	longest := 0
	for _, row := range kindTable {
		if n := row.labels.longestIn(label); n > longest {
			found, longest = row.kind, n
		}
	}
	return found, longest > 0 && longest >= len(slices.DeleteFunc(label.without(lightWords), func(term string) bool { return term == "new" }))
}

func kindOfMarkup(token string) kind {
	for _, row := range kindTable {
		if token != "" && strings.Contains(row.markup, token) && slices.Contains(strings.Fields(row.markup), token) {
			return row.kind
		}
	}
	return unknownKind
}

// kindOfField returns what c is for, and whether that is all that it is for: a
// "Project name" is a name, but not the one that "name" alone would mean.
func kindOfField(c *page.Control, label terms) (found kind, whole bool) {
	labelled, whole := kindOfLabel(label)
	declared := kindOfMarkup(c.Autocomplete[strings.LastIndexByte(c.Autocomplete, ' ')+1:])
	if declared != unknownKind && (declared != newPasswordKind || c.Type == "password") {
		return declared, true
	}
	switch typed := kindOfMarkup(c.Type); {
	case c.Role == "searchbox" || c.Landmark == "search" && c.Offers(page.TypeText) && labelled == unknownKind:
		return searchKind, true
	case typed == passwordKind && labelled != unknownKind && labelled <= codeKind && labelled > passwordKind,
		typed == passwordKind && labelled == cardCodeKind, typed == dateKind && labelled == birthKind, typed == phoneKind && labelled != unknownKind:
		return labelled, true
	case typed != unknownKind:
		return typed, true
	case labelled != unknownKind:
		hinted, plain := kindOfLabel(slices.Compact(termsOf(c.Hint).without(controlNouns)))
		agrees := hinted == labelled && hinted != nameKind && hinted != titleKind
		if !whole && plain && (agrees || hinted == usernameKind) {
			return hinted, true // a wordy label, and markup that is plain
		}
		return labelled, whole
	}
	for _, text := range []string{c.Placeholder, c.Hint} {
		if k, whole := kindOfLabel(slices.Compact(termsOf(text))); k != unknownKind && (whole || k != originKind && k != destinationKind) {
			return k, whole
		}
	}
	return unknownKind, false
}

// standsIn reports whether a value of kind k may go in a field of that kind for
// want of a better one.
func (k kind) standsIn(field kind) bool {
	switch k {
	case emailKind:
		return field == usernameKind
	case passwordKind:
		return field == newPasswordKind
	case nameKind:
		return field == titleKind || field == cardHolderKind
	case titleKind:
		return field == nameKind
	default:
		return false
	}
}

// name is k's class in the model: the first of its labels.
func (k kind) name() string {
	for _, row := range kindTable {
		if row.kind == k {
			name, _, _ := strings.Cut(row.labels.list, ",")
			return name
		}
	}
	return "other"
}

func (k kind) isPassword() bool { return k == passwordKind || k == newPasswordKind }

// isContact reports whether k says who a person is or where they live.
func (k kind) isContact() bool {
	return k == emailKind || k >= nameKind && k <= countryKind && k != street2Kind
}
