<resources>
  <string name="paths">Chemins</string>
  <string name="nothing">Rien</string>
</resources>
