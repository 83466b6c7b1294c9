; The output limiter. It sees LOOK_AHEAD samples beyond each hop, and moves its gain during the
; first that many, which the last hop's gain allowed for. So it neither overshoots nor clips.

LOOK_AHEAD = 8
OUTPUT_HEADROOM = 4                             ; bits above full scale, before the limiter
LIMITER_RELEASE = 0.05                          ; s
LIMITER_BITS = 22
CEILING = FLAT ? 0.9999 : min(0.9999, pow(10, (MAX_OUTPUT - OUTPUT_FULL_SCALE) / 20))

        .section shared
unlimited:
        .zero LOOK_AHEAD + HOP, 23 - OUTPUT_HEADROOM
ceiling:
        .word floor(CEILING * (1 << (23 - OUTPUT_HEADROOM)))
allowed_gain:
        .space 1, LIMITER_BITS
        .section x
limiter_gain:
        .q22 1

; limiter_steps: allowed_gain = the ceiling over the peak of `unlimited`, and at most 1.
        .macro limiter_steps
limiter:
        .saturates
        peak input=unlimited, output=allowed_gain, count=size(unlimited)
limiter:
        larger input=allowed_gain, other=ceiling, output=allowed_gain, count=1
limiter:
        divide input=ceiling, other=allowed_gain, output=allowed_gain, count=1,
               shift=LIMITER_BITS - 23
        .endmacro

; limit_output: applies the gain, which falls at once to what is allowed and recovers slowly.
; In:   unlimited, Q(23 - OUTPUT_HEADROOM); allowed_gain, Q LIMITER_BITS
; Out:  a hop of Q23 samples from the output FIFO's first free word on
; Uses: x0, y0, a0 to a2, r0, r1
        .function limit_output, limiter
        ld a1, x:[limiter_gain]
        mov a2, #q(1, LIMITER_BITS)
        sub a0, a2, a1
        mov x0, a0
        mov y0, #q(HOP_SECONDS / LIMITER_RELEASE)
        add a2, a1, #1                          ; so that it gets all the way back to 1
        mac a2, x0, y0
        ld x0, x:[allowed_gain]
        min a2, a2, x0
        trunc a2, a2
        st x:[limiter_gain], a2
        sub a2, a1
        asr a2, a2, #round(log2(LOOK_AHEAD))
        mov r0, #unlimited
        ld r1, x:[FIFO{OUTPUT_FIFO}_WRITE]
        loop #LOOK_AHEAD, @moved
        add a1, a2 || ld x0, x:[r0]+
        mov y0, a1
        mpy a0, x0, y0
        asl a0, a0, #OUTPUT_HEADROOM + 23 - LIMITER_BITS
        st x:[r1]+, a0
@moved: ld x0, x:[r0]+
        mpy a0, x0, y0
        loop #HOP - LOOK_AHEAD, @end
        asl a1, a0, #OUTPUT_HEADROOM + 23 - LIMITER_BITS || ld x0, x:[r0]+
        mpy a0, x0, y0 || st x:[r1]+, a1
@end:   ret
        .endfunction
