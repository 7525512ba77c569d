// The inputs for ★ parameters: the values that a sketch marks with a "# ★" comment as ones to try
// changing. `control` is one of the descriptions from star_controls.py.
//
// Each function here returns {elements, showValue}, where showValue(value) displays a value.
// When the input is used it calls onChange with {literal}, {text} or {add}.

function makeStarInput(control, onChange, goToLine) {
  switch (control.kind) {
    case "number":
      return makeNumberInput(control.name, onChange);
    case "choice":
      return makeChoiceButtons(control.choices, onChange);
    case "menu":
      return makeChoiceMenu(control.name, control.choices, onChange);
    case "text":
      return makeTextField(control.name, text => onChange({text}));
    case "literal":
      return makeTextField(control.name, literal => onChange({literal}));
    case "lines":
      return makeEditInCodeButton(goToLine);
  }
}

// onEnter(text) gets what was typed.
function makeTextField(name, onEnter) {
  const field = makeElement("input", {ariaLabel: name, spellcheck: false, autocapitalize: "off"});
  field.setAttribute("autocorrect", "off");
  field.onchange = () => onEnter(field.value);
  return {elements: [field], showValue: value => { field.value = value; }};
}

function makeNumberInput(name, onChange) {
  const {elements: [field], showValue} = makeTextField(name, literal => onChange({literal}));
  field.inputMode = "decimal";
  const less = makeElement("button", {ariaLabel: `${name}: ${data.strings.less}`}, "−");
  less.onclick = () => onChange({add: -1});
  const more = makeElement("button", {ariaLabel: `${name}: ${data.strings.more}`}, "+");
  more.onclick = () => onChange({add: +1});
  return {elements: [less, field, more], showValue};
}

function makeChoiceButtons(choices, onChange) {
  const buttons = choices.map(([literal, label]) => {
    return makeElement("button", {value: literal, onclick: () => onChange({literal})}, label);
  });
  const showValue = value => {
    for (const button of buttons) button.ariaPressed = button.value === value;
  };
  return {elements: buttons, showValue};
}

function makeChoiceMenu(name, choices, onChange) {
  const options = choices.map(([literal, label]) => new Option(label, literal));
  const menu = makeElement("select", {ariaLabel: name}, ...options);
  menu.onchange = () => onChange({literal: menu.value});
  return {elements: [menu], showValue: value => { menu.value = value; }};
}

// For a string of several lines. The value that it is given is the string's line number.
function makeEditInCodeButton(goToLine) {
  const button = makeElement("button", {}, data.strings.editInCode);
  const showValue = lineNumber => {
    button.onclick = () => goToLine(lineNumber);
  };
  return {elements: [button], showValue};
}
