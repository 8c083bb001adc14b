// Every sound, and the music, is synthesized here. No audio device is opened until a switch is turned on.

const REMEMBERED = "card-game-sound";
const BEAT_SECONDS = 0.26;
// A calypso of eight bars, in semitones above middle C; null is a rest. Each bar has its bass note.
const TUNE = [
  [0, [12, null, null, 16, null, 19, 16, null]],
  [5, [17, null, null, 21, null, 17, 14, null]],
  [7, [11, null, 14, 19, null, 17, 14, null]],
  [0, [16, null, null, 12, null, null, 7, 9]],
  [0, [12, 12, null, 16, null, 19, 24, null]],
  [5, [21, null, 19, 17, null, 21, 17, null]],
  [7, [19, null, 17, 14, null, 11, 14, null]],
  [0, [12, null, 7, 12, null, null, null, null]],
];

const on = { sound: localStorage.getItem(REMEMBERED) === "on", music: false };
let context = null;
let band = null; // { output, timer } while the music plays

function audio() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

function envelope(start, seconds, volume, attack, output = context.destination) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + attack);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(output);
  return gain;
}

function note(semitones, start, seconds, { volume = 0.15, type = "triangle", output } = {}) {
  const oscillator = new OscillatorNode(context, { type, frequency: 261.63 * 2 ** (semitones / 12) });
  oscillator.connect(envelope(start, seconds, volume, 0.008, output));
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

function noise(frequency, start, seconds, { volume = 0.4, attack = 0.003 } = {}) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency })).connect(envelope(start, seconds, volume, attack));
  source.start(start);
}

const phrase = (notes, now, step, voice) => notes.forEach((pitch, place) => note(pitch, now + place * step, 3 * step, voice));
const crowd = (now, seconds) => noise(800, now, seconds, { volume: 0.35, attack: seconds / 4 });

function claps(count, now, seconds, frequency) {
  for (let clap = 0; clap < count; clap += 1) noise(frequency * (0.7 + Math.random()), now + seconds * Math.random() ** 1.4, 0.07);
}

const SOUNDS = {
  card: (now) => noise(3500, now, 0.09, { volume: 0.25 }),
  dice: (now) => claps(7, now, 0.45, 2600),
  token: (now) => phrase([19, 24], now, 0.07),
  appeal: (now) => phrase([-2, 3], now, 0.14, { type: "sawtooth", volume: 0.06 }),
  reprieve: (now) => phrase([4, 7, 12], now, 0.09),
  applause: (now) => claps(70, now, 1.4, 1500),
  boundary(now) {
    noise(1300, now, 0.06, { volume: 0.9 });
    note(17, now, 0.08, { volume: 0.3 });
    crowd(now + 0.1, 1.2);
  },
  wicket(now) {
    phrase([22, 15, 19], now, 0.035, { type: "square", volume: 0.08 });
    crowd(now + 0.1, 1.5);
  },
  "bat-raise"(now) {
    phrase([7, 12, 16, 19], now, 0.11);
    claps(30, now + 0.3, 1, 1500);
  },
  "bowler-roar"(now) {
    phrase([-12, -12, -5, 0], now, 0.12, { type: "sawtooth", volume: 0.09 });
    crowd(now, 1.6);
  },
  victory(now) {
    phrase([7, 7, 7, 12, 16, 12, 16, 19, 24], now, 0.13, { type: "square", volume: 0.06 });
    crowd(now + 0.4, 2.4);
  },
};

function startMusic() {
  const output = new GainNode(audio());
  output.connect(context.destination);
  let [bar, next] = [0, context.currentTime + 0.1];
  function playAhead() {
    next = Math.max(next, context.currentTime);
    for (; next < context.currentTime + 2; next += 8 * BEAT_SECONDS) {
      const [bass, melody] = TUNE[bar++ % TUNE.length];
      melody.forEach((pitch, beat) => pitch === null || note(pitch, next + beat * BEAT_SECONDS, 0.6, { volume: 0.07, type: "sine", output }));
      for (const [beat, step] of [[0, 0], [3, 4], [6, 7]]) note(bass + step - 12, next + beat * BEAT_SECONDS, 0.5, { volume: 0.08, output });
    }
  }
  playAhead();
  band = { output, timer: setInterval(playAhead, 500) };
}

function stopMusic() {
  clearInterval(band.timer);
  band.output.disconnect();
  band = null;
}

export const isOn = (name) => on[name];

export function playSound(name) {
  // Before the first click a browser holds sounds back, and would then play them all at once.
  if (on.sound && navigator.userActivation?.hasBeenActive !== false) SOUNDS[name]?.(audio().currentTime);
}

export function toggle(name) {
  on[name] = !on[name];
  if (name === "music") return on.music ? startMusic() : stopMusic();
  localStorage.setItem(REMEMBERED, on.sound ? "on" : "off");
  playSound("token");
}
