/**
 * Asks for one more run, as soon as the run that mounted this has been drawn.
 * @param {import("./types").Component<string>} component
 */
export default function mount({ setTriggerValue }) {
  setTriggerValue("drawn", true);
}
