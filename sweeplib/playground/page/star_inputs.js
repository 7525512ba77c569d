// The inputs for ★ parameters: the values that a sketch marks with a "# ★" comment as ones to try
// changing. `control` is one of the descriptions from star_controls.py.
//
// Each function here returns {elements, showValue}, where showValue(value, control) displays a
// value. A field also has finishTyping(), which acts as the Enter key does, and cancelTyping(),
// which returns whether there was any.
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

// onEnter(text) gets what was typed. Until then, no other value replaces it.
function makeTextField(name, onEnter) {
  const field = makeElement("input", {ariaLabel: name, spellcheck: false, autocapitalize: "off"});
  field.setAttribute("autocorrect", "off");
  let isTyping = false;
  const finishTyping = () => {
    if (!isTyping) return;
    isTyping = false;
    onEnter(field.value);
  };
  const cancelTyping = () => {
    const wasTyping = isTyping;
    isTyping = false;
    return wasTyping;
  };
  const showValue = value => {
    // Even the same value would move the caret and drop the selection.
    if (!isTyping && field.value !== value) field.value = value;
  };
  field.oninput = () => { isTyping = true; };
  field.onchange = finishTyping;
  field.onkeydown = event => {
    // There is no change event if the same value was typed again, as it is after a slip.
    if (event.key === "Enter" && !event.isComposing) finishTyping();
  };
  field.onblur = finishTyping;
  return {elements: [field], showValue, finishTyping, cancelTyping};
}

function makeNumberInput(name, onChange) {
  const textField = makeTextField(name, literal => onChange({literal}));
  const [field] = textField.elements;
  field.inputMode = "decimal";
  const less = makeElement("button", {ariaLabel: `${name}: ${data.strings.less}`}, "−");
  less.onclick = () => onChange({add: -1});
  const more = makeElement("button", {ariaLabel: `${name}: ${data.strings.more}`}, "+");
  more.onclick = () => onChange({add: +1});
  const showValue = (value, {canDecrease, canIncrease}) => {
    textField.showValue(value);
    // A button that is `disabled` would lose the focus.
    less.ariaDisabled = !canDecrease;
    more.ariaDisabled = !canIncrease;
  };
  return {...textField, elements: [less, field, more], showValue};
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
