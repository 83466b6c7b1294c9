; A hearing aid. docs/hearing-aid.md describes what it does; this file is its schedule.
;
;   interrupt   FIFO 0                 HEAR 0                                 HEAR 1
;   HEAR        the frame's chain . . .a chain of the classifier, if one waits
;   CFX         launch                 limit, output, the next frame's gains
;
; The classifier runs from the idle loop, in the time that the interrupts leave. HEAR cannot be
; interrupted, so the classifier's chains are queued behind a frame's, where they delay nothing.
        .entry start

FRONT_FIFO = 0
REAR_FIFO = 1
SCENE_FIFO = 2
OUTPUT_FIFO = 3
FRAME_INTERRUPT = 0
CHAIN_INTERRUPT = 1                             ; the classifier's
HEAR_LINES = 1 << (IRQ_HEAR0 + FRAME_INTERRUPT) | 1 << (IRQ_HEAR0 + CHAIN_INTERRUPT)

WINDOW = 2 * HOP
HOP_SECONDS = HOP / SAMPLE_RATE
DB_BITS = 16                                    ; the format of levels and gains, which are in dB

        .section x
frame_under_way:
        .word 0
waiting_chain:                                  ; the classifier's, until it is launched; else 0
        .word 0
chain_unfinished:                               ; 1 from the classifier's request to the chain's end
        .word 0
saved_registers:                                ; as many as keep_registers saves
        .space 19

; run_chain: for the classifier. Has the chain run after the next frame's, and sleeps until it ends.
        .macro run_chain chain
        di
        set_register chain_unfinished, 1
        set_register waiting_chain, chain
@wait:  sleep
        ei
        di
        ld x0, x:[chain_unfinished]
        tst x0
        jne @wait
        ei
        .endmacro

        .include "lib/registers.asm"
        .include "lib/scene.asm"
        .include "programs.asm"
        .include "compressor.asm"
        .include "limiter.asm"
        .include "directional.asm"
        .include "filterbank.asm"

; The front signal starts a hop early, to fill the first window, and later than the rear by the
; delay of the rear's filter. The output starts with a hop to play while the first is worked on.
FRONT_LEAD = WINDOW - HOP + REAR_DELAY
        .section shared
front_ring:
        .zero FRONT_LEAD + 3 * HOP, q23
rear_ring:
        .space 3 * HOP, q23
scene_ring:
        .space SCENE_FRAME + 8 * HOP, q23
output_ring:                                    ; whole hops, so that none wraps around
        .zero 2 * HOP, q23

; start: opens the FIFOs, starts the audio, and becomes the idle loop that runs the classifier.
        .function start, control
        open_fifo FRONT_FIFO, front_ring
        open_fifo REAR_FIFO, rear_ring
        open_fifo SCENE_FIFO, scene_ring
        open_fifo OUTPUT_FIFO, output_ring
        set_register FIFO{FRONT_FIFO}_PRODUCE, FRONT_LEAD
        set_register FIFO{FRONT_FIFO}_THRESHOLD, FRONT_LEAD + HOP
        set_register FIFO{OUTPUT_FIFO}_PRODUCE, HOP
        set_register IOC_INPUT0_FIFO, FRONT_FIFO
        set_register IOC_INPUT1_FIFO, REAR_FIFO
        set_register IOC_OUTPUT_FIFO, OUTPUT_FIFO
        set_register IOC_BLOCK, HOP
        call start_programs
        call update_gains
        set_register IRQ_ENABLE, HEAR_LINES | 1 << (IRQ_FIFO0 + FRONT_FIFO) | 1 << IRQ_CONTROL
        set_register IOC_ENABLE, IOC_INPUT0 | IOC_INPUT1 | IOC_OUTPUT
@doze:  sleep
        ei
@look:  di
        ld x0, x:[FIFO{SCENE_FIFO}_LEVEL]
        cmp x0, #SCENE_FRAME
        jlt @doze
        ei
        call scene_frame
        call choose_program
        jmp @look
        .endfunction

; Handlers do not nest, so they share one place for the registers of the idle loop.
        .macro keep register, restore
        .if restore
        ld register, x:[saved_registers + kept_words]
        .else
        st x:[saved_registers + kept_words], register
        .endif
        .set kept_words = kept_words + 1
        .endmacro

; keep_registers: saves or restores x0 and y0, or all that a frame uses.
        .macro keep_registers all, restore
        .set kept_words = 0
        keep x0, restore
        keep y0, restore
        .if all
        keep x1, restore
        keep y1, restore
        .repeat 3, i
        keep a{i}.h, restore
        keep a{i}.l, restore
        keep a{i}.g, restore
        .endrepeat
        keep r0, restore
        keep r1, restore
        keep r2, restore
        keep r4, restore
        keep r5, restore
        keep n0, restore
        .endif
        .endmacro

; start_frame: launches the chain for the next frame, if that has come and the last is done.
; Uses: x0, y0
        .function start_frame, control
        ld x0, x:[frame_under_way]
        tst x0
        jne @end
        ld x0, x:[FIFO{FRONT_FIFO}_LEVEL]
        cmp x0, #FRONT_LEAD + HOP
        jlt @end
        st x:[frame_under_way], x0
        ld x0, x:[directional_share]
        mov y0, #RESTING_SHARE
        cmp x0, y0
        mov x0, #omni_chain
        jeq @launch
        mov x0, #directional_chain
@launch:
        st x:[HEAR_LAUNCH], x0
        ld x0, x:[waiting_chain]
        tst x0
        jeq @end
        st x:[HEAR_LAUNCH], x0
        set_register waiting_chain, 0
@end:   ret
        .endfunction

; on_audio: a hop has come from the microphones.
        .vector IRQ_FIFO0 + FRONT_FIFO, on_audio
        .function on_audio, control
        keep_registers all=0, restore=0
        call start_frame
        keep_registers all=0, restore=1
        reti
        .endfunction

; on_frame: the frame's chain has ended. Plays its hop, and works out the next frame's gains.
        .vector IRQ_HEAR0 + FRAME_INTERRUPT, on_frame
        .function on_frame, control
        keep_registers all=1, restore=0
        call limit_output
        mov x0, #HOP
        st x:[FIFO{OUTPUT_FIFO}_PRODUCE], x0
        st x:[FIFO{SCENE_FIFO}_PRODUCE], x0
        st x:[FIFO{FRONT_FIFO}_CONSUME], x0
        st x:[FIFO{REAR_FIFO}_CONSUME], x0
        call fade_program
        call measure_levels
        call update_gains
        .probe levels, envelopes
        .probe gains, band_gains
        .probe program, program_in_use
        .decision scene_class
        .decision scene_speech_in_noise, speech_in_noise
        .frame_done
        set_register frame_under_way, 0
        call start_frame
        keep_registers all=1, restore=1
        reti
        .endfunction

; on_classifier_chain: lets run_chain go on.
        .vector IRQ_HEAR0 + CHAIN_INTERRUPT, on_classifier_chain
        .function on_classifier_chain, control
        keep_registers all=0, restore=0
        set_register chain_unfinished, 0
        keep_registers all=0, restore=1
        reti
        .endfunction

; on_control: the wearer has used the button or the volume control.
        .vector IRQ_CONTROL, on_control
        .function on_control, control
        keep_registers all=1, restore=0
        call read_controls
        keep_registers all=1, restore=1
        reti
        .endfunction
