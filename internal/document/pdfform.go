package document

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// filledLines returns what was added to a page and is no part of its text:
// form fields, as "[name: value]", and typed-on text boxes.
func (pdf *openPDF) filledLines(page requests.Page) ([]line, error) {
	counted, err := pdf.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return nil, err
	}
	var lines []line
	for i := range counted.Count {
		got, err := pdf.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue // viewers pass over a broken annotation too
		}
		if l, err := pdf.annotation(got.Annotation); err == nil && l.text != "" {
			lines = append(lines, l)
		}
		if _, err := pdf.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation}); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func (pdf *openPDF) annotation(ref references.FPDF_ANNOTATION) (line, error) {
	kind, err := pdf.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: ref})
	if err != nil || kind.Subtype != enums.FPDF_ANNOT_SUBTYPE_WIDGET && kind.Subtype != enums.FPDF_ANNOT_SUBTYPE_FREETEXT {
		return line{}, err
	}
	flags, errFlags := pdf.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: ref})
	place, errPlace := pdf.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: ref})
	if err := errors.Join(errFlags, errPlace); err != nil || flags.Flags&enums.FPDF_ANNOT_FLAG_HIDDEN != 0 {
		return line{}, err
	}
	l := line{box: boxOf(place.Rect), upright: true}
	if kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_WIDGET {
		l.text, err = pdf.field(ref)
		return l, err
	}
	typed, err := pdf.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: ref, Key: "Contents"})
	if err != nil {
		return line{}, err
	}
	l.text = tidy(typed.Value)
	return l, nil
}

func (pdf *openPDF) field(ref references.FPDF_ANNOTATION) (string, error) {
	if err := pdf.openForm(); err != nil {
		return "", err
	}
	form := pdf.form
	kind, errKind := pdf.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: form, Annotation: ref})
	name, errName := pdf.FPDFAnnot_GetFormFieldName(&requests.FPDFAnnot_GetFormFieldName{FormHandle: form, Annotation: ref})
	if err := errors.Join(errKind, errName); err != nil {
		return "", err
	}
	var value string
	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_PUSHBUTTON, enums.FPDF_FORMFIELD_TYPE_SIGNATURE:
		return "", nil
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX, enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		value = pdf.tick(ref)
	default:
		got, err := pdf.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: form, Annotation: ref})
		if err != nil {
			return "", err
		}
		value = cmp.Or(tidy(got.FormFieldValue), "(empty)")
	}
	return fmt.Sprintf("[%s: %s]", tidy(name.FormFieldName), value), nil
}

// tick describes a check box or radio button by the state that it shows, which
// also tells apart the buttons of a group. FPDFAnnot_IsChecked is always false
// outside a viewer.
func (pdf *openPDF) tick(ref references.FPDF_ANNOTATION) string {
	state, err := pdf.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: ref, Key: "AS"})
	if err != nil || state.Value == "" || state.Value == "Off" {
		return "not ticked"
	}
	return fmt.Sprintf("ticked (%s)", tidy(state.Value))
}

// openForm sets up PDFium's form support, which expects to be part of a viewer.
func (pdf *openPDF) openForm() error {
	if pdf.form != "" {
		return nil
	}
	env, err := pdf.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{
		Document: pdf.doc,
		FormFillInfo: structs.FPDF_FORMFILLINFO{
			FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
			FFI_SetCursor:          func(enums.FXCT) {},
			FFI_SetTimer:           func(int, func(int)) int { return 0 },
			FFI_KillTimer:          func(int) {},
			FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
			FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
			FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return 0 },
			FFI_ExecuteNamedAction: func(string) {},
		},
	})
	if err == nil {
		pdf.form = env.FormHandle
	}
	return err
}
