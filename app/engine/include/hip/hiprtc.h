// Keeps an installed ROCm's header from being mixed with the engine's.
#error the CPU engine does not support hip/hiprtc.h
