# Naming this chapter, as in `make check CH=5`, asks for FFmpeg's libraries.
NEEDS.chapter += $(if $(filter 5 05 5.% 05.% 05-% video% all,$(CH)),video)
