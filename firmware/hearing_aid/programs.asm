; Programs, and who chooses among them: the classifier, or the wearer's button.

PROGRAM_CHOICES = PROGRAM_DIRECTIONAL + 1       ; with `automatic`
SETTINGS = 3
LEAST_VOLUME = -40                              ; dB
MOST_VOLUME = 20
VOLUME_RATE = 100                               ; dB/s
FAST_RELEASE = 0.06                             ; s: follows syllables
SLOW_RELEASE = 0.5                              ; keeps the dynamics of music
FADE_HOPS = FADE / HOP_SECONDS
; The cardioid's filters rest while they are not heard, and would click if they were heard at once.
; So its share rests this far below 0, and they run for some hops before it counts.
RESTING_SHARE = -4 * q(1 / FADE_HOPS)

; A class that the model lacks is never heard. One that is not named here means `quiet`.
        .default LABEL_MUSIC = -1
        .default LABEL_CAR = -1
        .default LABEL_BABBLE = -1

; program_row: a program's SETTINGS words. `cut` is in dB and `release` in seconds.
        .macro program_row directional, cut, release
        .word directional && !FLAT ? q(1) : RESTING_SHARE
        .word FLAT ? 0 : q(cut, DB_BITS), q(HOP_SECONDS / release)
        .endmacro

        .section y
program_settings:                               ; in the order of the parameter's choices
        program_row directional=0, cut=0, release=FAST_RELEASE
        program_row directional=0, cut=0, release=SLOW_RELEASE
        program_row directional=0, cut=NOISE_REDUCTION, release=FAST_RELEASE
        program_row directional=1, cut=NOISE_REDUCTION, release=FAST_RELEASE
fade_steps:                                     ; the most that each setting moves in a hop
        .word q(1 / FADE_HOPS), q(NOISE_REDUCTION / FADE_HOPS, DB_BITS)
        .word q(HOP_SECONDS / FAST_RELEASE / FADE_HOPS), q(VOLUME_RATE * HOP_SECONDS, DB_BITS)
class_programs:                                 ; for each class, without and with speech in noise
        .repeat SCENE_CLASSES, i
        .if i == LABEL_MUSIC
        .word PROGRAM_MUSIC, PROGRAM_MUSIC
        .elif i == LABEL_CAR                    ; in a car, talkers sit beside and behind
        .word PROGRAM_NOISE, PROGRAM_NOISE
        .elif i == LABEL_BABBLE
        .word PROGRAM_DIRECTIONAL, PROGRAM_DIRECTIONAL
        .else
        .word PROGRAM_QUIET, PROGRAM_DIRECTIONAL
        .endif
        .endrepeat

        .section shared
settings_in_force:                              ; the next three words, then the volume
directional_share:
        .space 1, q23
noise_cut:
        .space 1, DB_BITS
release_share:
        .space 1, q23
volume: .zero 1, DB_BITS

        .section x
wanted_volume:
        .zero 1, DB_BITS
selected_program:                               ; by the wearer; it may be `automatic`
        .word PROGRAM
automatic_program:
        .word PROGRAM_QUIET
program_in_use:                                 ; or being faded to
        .zero 1, q0
candidate_program:
        .word PROGRAM_QUIET
candidate_frames:                               ; of the classifier's, for which it has been wanted
        .word 0

; point_at_program: r5 = the settings of the program that should be in use.
; Uses: x0, y0, a0
        .macro point_at_program
        ld a0, x:[selected_program]
        ld x0, x:[automatic_program]
        cmp a0, #PROGRAM_AUTOMATIC
        copyeq a0, x0
        st x:[program_in_use], a0
        mov x0, a0
        mov y0, #SETTINGS
        mov a0, #program_settings - SETTINGS * PROGRAM_QUIET
        maci a0, x0, y0
        mov r5, a0
        .endmacro

; start_programs: takes up the first program at once.
; Uses: x0, y0, a0, r0, r5
        .function start_programs, programs
        point_at_program
        mov r0, #settings_in_force
        loop #SETTINGS, @end
        ld x0, y:[r5]+
        st x:[r0]+, x0
@end:   ret
        .endfunction

; approach: moves the setting at r0 toward a0, by no more than the step at r4.
        .macro approach
        ld x0, x:[r0] || ld y0, y:[r4]+
        add a1, x0, y0
        min a0, a0, a1
        sub a1, x0, y0
        max a0, a0, a1
        st x:[r0]+, a0
        .endmacro

; fade_program: one hop of the cross-fade, and of a change of volume.
; Uses: x0, y0, a0, a1, r0, r4, r5
        .function fade_program, programs
        point_at_program
        mov r0, #settings_in_force
        mov r4, #fade_steps
        loop #SETTINGS, @faded
        ld a0, y:[r5]+
        approach
@faded: ld a0, x:[wanted_volume]
        approach
        ret
        .endfunction

; read_controls: each press of the button selects the next program, round to `automatic`.
; Uses: x0, y0, a0, a1
        .function read_controls, programs
        ld a0, x:[CONTROL_VOLUME]
        max a0, a0, #LEAST_VOLUME
        min a0, a0, #MOST_VOLUME
        asl a0, a0, #DB_BITS
        st x:[wanted_volume], a0
        ld a0, x:[CONTROL_PRESSES]
        add a0, #PROGRAM
        mov x0, a0
        mov y0, #ceil((1 << 23) / PROGRAM_CHOICES)
        mpy a1, x0, y0
        mov x0, a1.h                            ; whole rounds
        mov y0, #-PROGRAM_CHOICES
        maci a0, x0, y0
        st x:[selected_program], a0
        ret
        .endfunction

; choose_program: after each frame of the classifier. A program is taken up once it has been wanted
; for HOLD seconds on end. Silence changes nothing.
; Uses: x0, x1, a0, r0
        .function choose_program, programs
        ld a0, x:[scene_class]
        tst a0
        jlt @end
        ld x0, x:[scene_speech_in_noise]
        add a0, a0
        add a0, x0
        mov r0, a0
        ld x0, y:[r0+class_programs]
        ld x1, x:[candidate_program]
        st x:[candidate_program], x0
        ld a0, x:[candidate_frames]
        cmp x0, x1 || mov x1, #0
        copyne a0, x1
        cmp a0, #round(HOLD * SAMPLE_RATE / SCENE_FRAME)
        jlt @wait
        st x:[automatic_program], x0
        jmp @keep
@wait:  add a0, #1
@keep:  st x:[candidate_frames], a0
@end:   ret
        .endfunction
