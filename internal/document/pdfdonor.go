package document

import (
	"errors"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"steward/internal/i18n"
)

// A donor is a PDF whose pages are copied into another. What belongs to the whole file does not come along by itself.
type donor struct {
	*openPDF
	name      string
	pageCount int
	outline   []bookmark
	caveats   []i18n.Deferred
	isForm    bool
	// flattened are the pages that had fields.
	flattened map[int]bool
}

func (pdf *openPDF) survey(name string, pageCount int) *donor {
	d := &donor{openPDF: pdf, name: name, pageCount: pageCount, outline: pdf.outline(), caveats: pdf.signatureCaveat(name), flattened: map[int]bool{}}
	form, err := pdf.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: pdf.doc})
	d.isForm = err == nil && form.FormType != enums.FPDF_FORMTYPE_NONE
	security, err := pdf.FPDF_GetSecurityHandlerRevision(&requests.FPDF_GetSecurityHandlerRevision{Document: pdf.doc})
	if err == nil && security.SecurityHandlerRevision >= 0 {
		d.caveats = append(d.caveats, i18n.Defer("The pages from %s lose its password and restrictions.", name))
	}
	attached, err := pdf.FPDFDoc_GetAttachmentCount(&requests.FPDFDoc_GetAttachmentCount{Document: pdf.doc})
	if err == nil && attached.AttachmentCount > 0 {
		d.caveats = append(d.caveats, i18n.Defer("The files that are attached to %s are left out.", name))
	}
	targets, err := pdf.FPDF_CountNamedDests(&requests.FPDF_CountNamedDests{Document: pdf.doc})
	if err == nil && targets.Count > 0 || len(d.outline) > 0 {
		d.caveats = append(d.caveats, i18n.Defer("Bookmarks are kept, but links from one page to another may no longer work."))
	}
	return d
}

func (pdf *openPDF) signatureCaveat(name string) []i18n.Deferred {
	signatures, err := pdf.FPDF_GetSignatureCount(&requests.FPDF_GetSignatureCount{Document: pdf.doc})
	if err != nil || signatures.Count < 1 {
		return nil
	}
	return []i18n.Deferred{i18n.Defer("A digital signature on %s will not be valid in the new file.", name)}
}

// flatten draws a page's form fields into its content, in memory only, and reports whether it has any.
// Copied as they are, fields would lose their values.
func (d *donor) flatten(number int) (bool, error) {
	if !d.isForm || d.flattened[number] {
		return d.flattened[number], nil
	}
	page := d.ref(number)
	if has, err := d.hasFields(page); !has || err != nil {
		return false, err
	}
	if err := d.openForm(); err != nil {
		return false, err
	}
	// This gives an appearance to the fields that their writer left without one.
	_, errLoad := d.FORM_OnAfterLoadPage(&requests.FORM_OnAfterLoadPage{Page: page, FormHandle: d.form})
	_, errClose := d.FORM_OnBeforeClosePage(&requests.FORM_OnBeforeClosePage{Page: page, FormHandle: d.form})
	_, errFlatten := d.FPDFPage_Flatten(&requests.FPDFPage_Flatten{Page: page, Usage: requests.FPDFPage_FlattenUsageNormalDisplay})
	d.flattened[number] = true
	return true, errors.Join(errLoad, errClose, errFlatten)
}

func (d *donor) hasFields(page requests.Page) (bool, error) {
	counted, err := d.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return false, err
	}
	for i := range counted.Count {
		got, err := d.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue // viewers pass over a broken annotation too
		}
		kind, errKind := d.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: got.Annotation})
		_, errClose := d.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation})
		if err := errors.Join(errKind, errClose); err != nil || kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_WIDGET {
			return err == nil, err
		}
	}
	return false, nil
}
