#!/bin/bash
# Usage: synthesise.sh OUTPUT.flac (or ./dev demo, which installs espeak-ng and sox).
# Makes the built-in demo: four seconds each of speech, music, a car and babble. Nothing in it is
# recorded. sox -R fixes the seed of its noise, so the same versions give the same file.
# The sounds are voiced to resemble the training recordings, so the demo shows the reports and is
# no evidence of accuracy.
set -euo pipefail
output=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

seconds=4
format=(-r 16000 -c 1 -b 16)
sox() { command sox -R -D -V1 "$@"; }

# say FILE VOICE PITCH WORDS_A_MINUTE TEXT
say() {
  espeak-ng -v "$2" -p "$3" -s "$4" -w spoken.wav "$5"
  sox spoken.wav "${format[@]}" "$1" gain -6
}

speech() {
  say talker.wav en-us 45 150 "The morning train was late again, so we walked to the harbour instead."
  sox talker.wav speech.wav trim 0 "$seconds" norm -9
}

# Broken chords on plucked strings, over a bass and a cymbal.
music() {
  local chord bass root third fifth bars=()
  for chord in "C3 C4 E4 G4" "A2 A3 C4 E4" "F2 F3 A3 C4" "G2 G3 B3 D4"; do
    read -r bass root third fifth <<<"$chord"
    sox -n "${format[@]}" strings.wav synth 1 pluck "$root" pluck "$third" pluck "$fifth" \
      pluck "$third" delay 0 0.25 0.5 0.75 remix - trim 0 1 lowpass -1 2000 fade 0 1 0.02
    sox -n "${format[@]}" bass.wav synth 1 triangle "$bass" sine "$fifth" remix - fade 0.02 1 0.05
    sox -n "${format[@]}" cymbal.wav synth 0.25 whitenoise highpass 3000 fade q 0 0.25 0.25 repeat 3
    sox -m -v 1 strings.wav -v 0.8 bass.wav -v 0.06 cymbal.wav "bar_$root.wav"
    bars+=("bar_$root.wav")
  done
  sox "${bars[@]}" music.wav reverb 40 remix 1 norm -10
}

# Road rumble and an engine's hum, as heard from inside.
car() {
  sox -n "${format[@]}" road.wav synth "$seconds" brownnoise highpass 50 lowpass -1 600
  sox -n "${format[@]}" engine.wav synth "$seconds" sawtooth 42-50 lowpass 160
  sox -m road.wav -v 0.1 engine.wav car.wav norm -10
}

# Twelve talkers in a room.
babble() {
  local voices=(en-us+m1 en+f2 en-us+m3 en+f4 en+m7 en-us+f3) talkers=() i
  local lines=(
    "Nobody had told her that the market closes early on the first day of every month"
    "We could paint the kitchen yellow and move the long table over by the garden door"
    "I found the other glove under a pile of letters that had been there since winter"
    "They are building a new bridge where the ferry used to cross before the big flood"
  )
  for i in {0..11}; do
    say line.wav "${voices[i % 6]}" $((30 + 4 * i)) $((145 + 5 * i)) "${lines[i % 4]}"
    sox line.wav "talker_$i.wav" repeat 2 trim "$((i / 3)).$((i * 7 % 10))" "$seconds"
    talkers+=("talker_$i.wav")
  done
  sox -m "${talkers[@]}" babble.wav reverb 70 remix 1 norm -12
}

speech
music
car
babble
sox speech.wav music.wav car.wav babble.wav -C 8 --comment "" "$output"
