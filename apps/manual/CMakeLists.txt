add_executable(enprise_manual_writer completions.cpp main.cpp man_page.cpp)
target_compile_options(enprise_manual_writer PRIVATE -O0)
target_link_libraries(enprise_manual_writer PRIVATE enprise_commands)

set(out ${CMAKE_CURRENT_BINARY_DIR})
set(written ${out}/enprise.1 ${out}/enprise.bash ${out}/_enprise ${out}/enprise.fish)
add_custom_command(OUTPUT ${written} COMMAND enprise_manual_writer DEPENDS enprise_manual_writer)
add_custom_target(enprise_manual ALL DEPENDS ${written})

install(FILES ${out}/enprise.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${out}/enprise.bash RENAME enprise
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${out}/enprise.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Zsh reads the first folder under /usr/local and most other prefixes; Debian's, the second in /usr.
foreach(folder site-functions vendor-completions)
  install(FILES ${out}/_enprise DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
