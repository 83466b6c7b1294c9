; The scene classifier's features, which firmware/host/scene/features.hpp lists. Each frame adds its
; terms to the sums of a block of 4 frames; the features are means over the last 8 blocks.

SCENE_FEATURES = 60
SCENE_MEANS = 58
SCENE_MODULATIONS = 20
SCENE_BLOCK_FRAMES = 4
SCENE_BLOCKS = 8
SCENE_WINDOW_SHIFT = 5                          ; log2 of the frames in the window
SCENE_WINDOW_FRAMES = 1 << SCENE_WINDOW_SHIFT
SCENE_GROUPS = 5                                ; of 3 bands
SCENE_RIPPLES = SCENE_BINS - 4
SCENE_RIPPLE_FRAMES = 8
SCENE_RIPPLE_BITS = 22
SCENE_FIRST_LAG = 6                             ; frames
SCENE_LAG_SHIFT = 5
SCENE_LAGS = 1 << SCENE_LAG_SHIFT
SCENE_ONSET_BITS = 18                           ; a Q14 sum of 16 bands is their mean in Q18

        .section shared
scene_features:
        .zero SCENE_FEATURES, q16

        .section y
scene_trackers:                                 ; each band's last level, two means and floor
        .space 4 * SCENE_BANDS, SCENE_LEVEL_BITS
scene_ripples:
        .space SCENE_RIPPLE_FRAMES * SCENE_RIPPLES, SCENE_RIPPLE_BITS
scene_onsets:                                   ; the oldest first
        .space SCENE_FIRST_LAG + SCENE_LAGS, q23
scene_window_scales:                            ; while the window fills; its first block is 1 frame
        .repeat SCENE_BLOCKS + 1, i
        .q17 SCENE_WINDOW_FRAMES / min(1 + i * SCENE_BLOCK_FRAMES, SCENE_WINDOW_FRAMES)
        .endrepeat

        .section x
scene_phase:                                    ; frames of this sound, modulo the window
        .space 1
scene_blocks:                                   ; closed so far, up to SCENE_BLOCKS
        .space 1
scene_change:
        .space SCENE_BANDS, SCENE_LEVEL_BITS
scene_swing:
        .space SCENE_BANDS, SCENE_LEVEL_BITS
scene_nearness:                                 ; to the floor: 1.5 at it, 0 from 9 dB above
        .space SCENE_BANDS, SCENE_LEVEL_BITS
scene_ripple:
        .space SCENE_RIPPLES, SCENE_RIPPLE_BITS
scene_usual_onset:
        .space 1, SCENE_ONSET_BITS
scene_beat:                                     ; autocorrelation, from the longest lag down
        .space SCENE_LAGS, q23
scene_onset_energy:
        .space 1, q23
scene_sums:
        .space SCENE_MEANS, SCENE_LEVEL_BITS
scene_totals:
        .space SCENE_MEANS, SCENE_LEVEL_BITS
scene_history:
        .space SCENE_BLOCKS * SCENE_MEANS, SCENE_LEVEL_BITS

        .chain scene_compress, interrupt=CHAIN_INTERRUPT
        offset input=scene_features, output=scene_features, count=SCENE_MODULATIONS,
               value=q(1 / 128, 16)
        log input=scene_features, output=scene_features, count=SCENE_MODULATIONS, shift=23 - 16
        .endchain

; scene_new_sound: forgets all that was heard, and starts the trackers at this frame's levels.
; Uses: x0, r0, r4
        .function scene_new_sound, scene_means
        clear_words scene_ripples, y
        clear_words scene_onsets, y
        clear_words scene_beat
        clear_words scene_sums
        clear_words scene_totals
        clear_words scene_history
        mov x0, #0
        st x:[scene_phase], x0
        st x:[scene_blocks], x0
        st x:[scene_usual_onset], x0
        st x:[scene_onset_energy], x0
        mov r0, #scene_levels
        mov r4, #scene_trackers
        loop #SCENE_BANDS, @end
        ld x0, x:[r0]+
        loop #4, @end
        st y:[r4]+, x0
@end:   ret
        .endfunction

; scene_add_to_sum: adds a0, which has `bits` fraction bits, over the window's frames to r3's sum.
        .macro scene_add_to_sum bits
        asr a0, a0, #bits - SCENE_LEVEL_BITS + SCENE_WINDOW_SHIFT || ld x0, x:[r3]
        add a0, x0
        st x:[r3]+, a0
        .endmacro

; scene_add_sizes: for each group, the size of its values, or of their contrast with the next band.
        .macro scene_add_sizes values, contrast
        mov r0, #values
        loop #SCENE_GROUPS, @end
        clr a0
        loop #3, @group
        ld a1, x:[r0]+
        .if contrast
        ld x0, x:[r0]
        sub a1, x0
        .endif
        abs a1, a1
        add a0, a1
@group: scene_add_to_sum SCENE_LEVEL_BITS
@end:
        .endmacro

; scene_track: moves the mean at r4 toward x0 by `gain`, and leaves it in `mean`.
        .macro scene_track mean, gain
        ld mean, y:[r4]
        sub a0, x0, mean
        mov y0, a0
        mac mean, gain, y0
        rnd mean, mean || st y:[r4]+, mean
        .endmacro

; scene_modulation: how each band has moved, added to the sums of the first 30 features.
; In:   scene_levels, Q SCENE_LEVEL_BITS; r3, the first of scene_sums
; Out:  a3, the onset: the mean rise of the bands, Q SCENE_ONSET_BITS;
;       r3, at the first tonality's sum
; Uses: all data registers and accumulators, r0 to r2, r4, r5
        .function scene_modulation
        mov r0, #scene_levels
        mov r1, #scene_change
        mov r2, #scene_swing
        mov r4, #scene_trackers
        mov r5, #scene_nearness
        mov x1, #q(0.75)
        mov y1, #q(0.25)
        clr a3
        loop #SCENE_BANDS, @tracked
        ld x0, x:[r0]+ || ld y0, y:[r4]
        sub a0, x0, y0 || st y:[r4]+, x0
        st x:[r1]+, a0
        max a0, a0, #0
        min a0, a0, #q(2, SCENE_LEVEL_BITS)
        add a3, a0
        scene_track a1, x1
        scene_track a2, y1
        sub a1, a2 || ld a0, y:[r4]
        add a0, a0, #q(1 / 32, SCENE_LEVEL_BITS) ; the floor creeps up by 6 dB a second
        min a0, a0, x0 || st x:[r2]+, a1
        sub a0, x0 || st y:[r4]+, a0
        add a0, a0, #q(1.5, SCENE_LEVEL_BITS)
        max a0, a0, #0
        st x:[r5]+, a0
@tracked:
        scene_add_sizes scene_change, contrast=0
        scene_add_sizes scene_swing, contrast=0
        scene_add_sizes scene_change, contrast=1
        scene_add_sizes scene_swing, contrast=1
        mov r0, #scene_change
        loop #SCENE_GROUPS, @rises_done
        clr a0
        loop #3, @group
        ld a1, x:[r0]+
        max a1, a1, #q(-0.5, SCENE_LEVEL_BITS)
        min a1, a1, #q(0.5, SCENE_LEVEL_BITS)
        add a0, a1
@group: scene_add_to_sum SCENE_LEVEL_BITS - 3   ; times 8, to be of a size with the others
@rises_done:
        scene_add_sizes scene_nearness, contrast=0
        ret
        .endfunction

; scene_correlate: moves the mean at r0 a 64th of the way to x1 * y0.
        .macro scene_correlate
        mpy a0, x1, y0 || ld x0, x:[r0]
        sub a0, x0
        asr a0, a0, #6
        add a0, x0
        st x:[r0]+, a0
        .endmacro

; scene_rhythm: the running autocorrelation of the onsets, less their usual size.
; In:   a3, the onset
; Uses: x0, x1, y0, a0, a3, r0, r4, r5
        .function scene_rhythm
        ld x0, x:[scene_usual_onset]
        sub a0, a3, x0
        asr a0, a0, #3
        add a0, x0
        rnd a0, a0
        st x:[scene_usual_onset], a0
        sub a3, a0
        max a3, a3, #1 - (1 << SCENE_ONSET_BITS)
        min a3, a3, #(1 << SCENE_ONSET_BITS) - 1
        asl a3, a3, #23 - SCENE_ONSET_BITS
        mov x1, a3

        mov r0, #scene_beat
        mov r4, #scene_onsets + 1
        mov r5, #scene_onsets
        loop #SCENE_LAGS, @correlated
        ld y0, y:[r4]+
        st y:[r5]+, y0
        scene_correlate
@correlated:
        loop #SCENE_FIRST_LAG - 1, @moved
        ld y0, y:[r4]+
        st y:[r5]+, y0
@moved: st y:[r5], x1
        mov y0, x1
        mov r0, #scene_onset_energy
        scene_correlate
        ret
        .endfunction

; scene_region: adds `bins` products of the ripples at r0 and r4 to r3's sum. All three move on.
        .macro scene_region bins
        clr a0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
        loop #bins - 1, @last
        mac a0, x0, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
@last:  mac a0, x0, y0
        scene_add_to_sum 2 * SCENE_RIPPLE_BITS - 23
        .endmacro

; scene_products: this frame's ripple times another, summed over each of four regions.
; In:   r4, the value that meets scene_ripple[1]; r3, the first region's sum
; Out:  r3, past the four
; Uses: x0, y0, a0, r0, r4
        .function scene_products, scene_tonality
        mov r0, #scene_ripple + 1
        scene_region 12
        scene_region 18
        scene_region 30
        scene_region 36
        ret
        .endfunction

; scene_point_at: r4 = word `index` of the ripple from `lag` frames ago. y1 is SCENE_RIPPLES.
        .macro scene_point_at lag, index
        ld a0, x:[scene_phase]
        sub a0, a0, #lag
        and a0, a0, #SCENE_RIPPLE_FRAMES - 1
        mov x0, a0
        mpyi a0, x0, y1
        add a0, a0, #scene_ripples + index
        mov r4, a0
        .endmacro

; scene_tonality: the ripple is each bin's level over the mean of those two bins away, within +-1.5.
; In:   scene_levels; r3, the first tonality's sum
; Uses: all data registers, a0, a1, r0 to r4, n0
        .function scene_tonality
        mov r0, #SCENE_WORK
        mov r1, #scene_ripple
        mov r2, #SCENE_WORK + 2
        mov n0, #4
        mov y0, #q(-0.5)
        mov x1, #q(1.5, SCENE_LEVEL_BITS)
        mov y1, #q(-1.5, SCENE_LEVEL_BITS)
        loop #SCENE_RIPPLES, @rippled
        ld a0, x:[r2]+
        ld x0, x:[r0+n]
        mac a0, x0, y0 || ld x0, x:[r0]+
        mac a0, x0, y0
        min a0, a0, x1
        max a0, a0, y1
        asl a0, a0, #SCENE_RIPPLE_BITS - SCENE_LEVEL_BITS
        st x:[r1]+, a0
@rippled:
        mov y1, #SCENE_RIPPLES
        .repeat 4, i                            ; notes that are held
        scene_point_at 1 << i, 1
        call scene_products
        .endrepeat
        scene_point_at 1, 0                     ; pitch that glides, up or down
        call scene_products
        adda r3, #-4
        scene_point_at 1, 2
        call scene_products

        scene_point_at 0, 0                     ; this frame takes the place of the oldest
        mov r0, #scene_ripple
        ld x0, x:[r0]+
        loop #SCENE_RIPPLES - 1, @kept
        ld x0, x:[r0]+ || st y:[r4]+, x0
@kept:  st y:[r4], x0
        scene_point_at 0, 1                     ; the depth of the ripple
        call scene_products
        scene_point_at 0, 2                     ; the width of its peaks
        call scene_products
        ret
        .endfunction

; scene_beat_feature: stores four times a0 over the onsets' energy.
        .macro scene_beat_feature index
        ld a1, x:[scene_onset_energy]
        add a1, a1, #q(1 / 4096)
        call ratio
        asr a0, a0, #23 - 16 - 2
        st x:[scene_features + index], a0
        .endmacro

; scene_close_block: the block's sums take the place of the oldest block's in the window.
; Out:  scene_features. The network reads the Q14 means as Q16, that is as a quarter.
; Uses: all data registers and accumulators, r0 to r4
        .function scene_close_block, scene_means
        ld a0, x:[scene_blocks]
        add a0, #1 || mov r4, a0
        min a0, a0, #SCENE_BLOCKS
        st x:[scene_blocks], a0
        ld y0, y:[r4+scene_window_scales]
        ld a0, x:[scene_phase]
        asr a0, a0, #2 || mov y1, #SCENE_MEANS
        mov x0, a0
        mpyi a0, x0, y1 || mov y1, #0
        mov r0, #scene_sums
        mov r1, #scene_history
        adda r1, a0
        mov r2, #scene_totals
        mov r3, #scene_features
        loop #SCENE_MEANS, @averaged
        ld x0, x:[r0]
        ld x1, x:[r1]
        sub a0, x0, x1 || ld x1, x:[r2]
        add a0, x1 || st x:[r1]+, x0
        mov x0, a0
        mpy a0, x0, y0 || st x:[r2]+, x0
        asl a0, a0, #23 - 17 || st x:[r0]+, y1
        st x:[r3]+, a0
@averaged:
        mov r0, #scene_beat
        mov a0, #q(-1)
        clr a2
        loop #SCENE_LAGS, @searched
        ld x0, x:[r0]+
        max a0, a0, x0
        abs a1, x0
        add a2, a1
@searched:
        asr a2, a2, #SCENE_LAG_SHIFT
        trunc a1, a2 || mov y1, a2.l            ; `ratio` needs every accumulator
        mov x1, a1
        scene_beat_feature SCENE_MEANS
        mov a0, x1
        mov a0.l, y1
        scene_beat_feature SCENE_MEANS + 1
        run_chain scene_compress
        ret
        .endfunction
