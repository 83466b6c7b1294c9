; A cardioid from two microphones in line. Sound from behind reaches the rear one first, so that
; signal, delayed by the time between them, cancels it in the front one. What is left of sound from
; ahead rises by 6 dB an octave, which a leaky integrator makes flat again above its corner.

SPEED_OF_SOUND = 343                            ; m/s
TRAVEL = SPACING / 1000 / SPEED_OF_SOUND * SAMPLE_RATE  ; samples between the microphones
REAR_TAPS = 12
REAR_DELAY = REAR_TAPS / 2 - 1                  ; whole samples that the filter adds to TRAVEL
CORNER = 200                                    ; Hz; lower would amplify more wind and hiss
LEAK = exp(-2 * pi * CORNER / SAMPLE_RATE)
; No short filter delays by a fraction of a sample near Nyquist, so the rear is not cancelled there.
; A zero at Nyquist takes that band out, and this pole keeps the rest.
TOP_POLE = 0.6
EQUALISER_GAIN = sqrt(LEAK) / (2 * TRAVEL) * (1 + TOP_POLE) / 2
        .assert TRAVEL < 1, "the microphones must be less than a sample apart"

; A sinc under a Hann window, both centred on the delay.
        .macro delay_tap offset
        .q23 sin(pi * offset) / (pi * offset) * pow(cos(pi * offset / (REAR_TAPS + 2)), 2)
        .endmacro

        .section shared
rear_taps:
        .repeat REAR_TAPS, i
        delay_tap i - REAR_DELAY - TRAVEL
        .endrepeat
equaliser:
        .q22 EQUALISER_GAIN, EQUALISER_GAIN, 0, TOP_POLE - LEAK, -TOP_POLE * LEAK
rear_history:
        .zero REAR_TAPS - 1, q23
equaliser_state:
        .zero 4, q23
cardioid:
        .zero WINDOW, q23
heard_share:
        .space 1, q23
blended:
        .space WINDOW, q23

; directional_steps: a window of the front signal, faded toward the cardioid's by directional_share,
; into `blended`. The fade comes before the filterbank, whose overlap smooths its steps. Only input
; near the converters' full scale saturates.
        .macro directional_steps
@new = cardioid + WINDOW - HOP
directional:
        copy input=cardioid + HOP, output=cardioid, count=WINDOW - HOP
directional:
        .saturates
        fir input=fifo_read_view(REAR_FIFO), coefficients=rear_taps, state=rear_history,
            output=@new, count=HOP, taps=REAR_TAPS
directional:
        .saturates
        subtract input=fifo_read_view(FRONT_FIFO) + WINDOW - HOP, other=@new, output=@new, count=HOP
directional:
        .saturates
        biquad input=@new, coefficients=equaliser, state=equaliser_state, output=@new, count=HOP
directional:
        clip input=directional_share, output=heard_share, count=1, least=0
directional:
        mix input=fifo_read_view(FRONT_FIFO), other=cardioid, share=heard_share,
            output=blended, count=WINDOW
        .endmacro
