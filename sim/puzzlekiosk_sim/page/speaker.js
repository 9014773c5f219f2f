// The buzzer's notes, played in the page.

const FULL_GAIN = 0.25;
const FADE_S = 0.004; // a tone that starts or stops at once clicks

export class Speaker {
  isMuted = false;
  #context = null;
  #output = null;

  constructor() {
    // A browser allows sound only after a touch or a key.
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, () => (this.#context ??= new AudioContext()).resume(), { capture: true });
    }
  }

  play({ notes, volume }) {
    this.#output?.disconnect();
    if (this.isMuted || !this.#context) return;
    const tone = new OscillatorNode(this.#context, { type: "triangle" });
    this.#output = new GainNode(this.#context, { gain: 0 });
    tone.connect(this.#output).connect(this.#context.destination);
    let momentS = this.#context.currentTime;
    tone.start(momentS);
    for (const [hertz, durationMs] of notes) {
      if (hertz) {
        tone.frequency.setValueAtTime(hertz, momentS);
        this.#output.gain.setTargetAtTime((FULL_GAIN * volume) / 100, momentS, FADE_S);
        this.#output.gain.setTargetAtTime(0, momentS + (0.85 * durationMs) / 1000, FADE_S);
      }
      momentS += durationMs / 1000;
    }
    tone.stop(momentS + 5 * FADE_S);
  }
}
